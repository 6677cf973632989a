/* What the translated WebAssembly of lw_quickjs.c runs on. Games include levelwright.h alone. */
#ifndef LW_MACHINE_H
#define LW_MACHINE_H

#ifdef LW_TRANSLATED
/* A fused multiply and add rounds once where WebAssembly rounds twice. */
#if defined(_MSC_VER) && !defined(__clang__)
#pragma fp_contract(off)
#pragma warning(disable : 4100 4101 4102 4189 4244 4702)
#elif defined(__clang__)
#pragma STDC FP_CONTRACT OFF
#else
#pragma GCC optimize("fp-contract=off")
#endif
#ifdef __GNUC__
#pragma GCC diagnostic ignored "-Wunused-label"
#pragma GCC diagnostic ignored "-Wunused-parameter"
#pragma GCC diagnostic ignored "-Wunused-variable"
#pragma GCC diagnostic ignored "-Wunused-but-set-variable"
#endif
#endif

#if defined(__FAST_MATH__) || defined(_M_FP_FAST)
#error "Fast maths would give a seed another level. Compile Levelwright without it."
#endif
#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "Levelwright needs a little-endian processor."
#endif
#if defined(__i386__) && !defined(__SSE2_MATH__)
#error "The x87 unit would give a seed another level. Compile Levelwright with -msse2 -mfpmath=sse."
#endif

#include <math.h>
#include <stdint.h>
#include <string.h>

typedef uint8_t u8;
typedef uint16_t u16;
typedef uint32_t u32;
typedef uint64_t u64;
typedef int8_t s8;
typedef int16_t s16;
typedef int32_t s32;
typedef int64_t s64;
typedef float f32;
typedef double f64;

#ifdef __GNUC__
#define LW_NO_RETURN __attribute__((noreturn, cold))
#define LW_FRAME ((uintptr_t)__builtin_frame_address(0))
#else
#include <intrin.h>
#define LW_NO_RETURN __declspec(noreturn)
#define LW_FRAME ((uintptr_t)_AddressOfReturnAddress())
#endif

enum {
  LW_PAGE = 65536,
  /* Bytes allocated past `size`, so that one check of an address covers all the fields of a struct there. */
  LW_SLACK = 4096
};

typedef enum { LW_FAULT = 1, LW_NO_MEMORY, LW_TOO_DEEP, LW_CANCELLED } lw_cause;

typedef struct {
  u8 *memory;
  u32 size;
  u32 stack_pointer;
  /* The lowest address that the thread's own stack may reach. */
  uintptr_t stack_floor;
} lw_machine;

/* Bytes and where they belong. One of size 0 ends a list. */
typedef struct {
  u32 at, size;
  const char *bytes;
} lw_chunk;

extern const lw_chunk lw_data[], lw_script[];

LW_NO_RETURN void lw_trap(lw_machine *, lw_cause);
/* Gives the number of pages that there were. The memory may move. */
u32 lw_grow(lw_machine *, u32 pages);

#ifdef LW_TRANSLATED
/* Loads and stores share one variable of each type. With one each, an unoptimized interpreter's frame would be 10 kB. */
#define ENTER \
  u8 *memory = w->memory; u32 size = w->size; \
  u8 x_u8; u16 x_u16; u32 x_u32; u64 x_u64; s8 x_s8; s16 x_s16; s32 x_s32; f32 x_f32; f64 x_f64;
#define RELOAD memory = w->memory; size = w->size;
#define DESCEND if (LW_FRAME < w->stack_floor) lw_trap(w, LW_TOO_DEEP);
#define OUTSIDE outside: lw_trap(w, LW_FAULT);

#define CHECK(at, offset) if (offset <= LW_SLACK - 8 ? at >= size : (u64)at + offset >= size) goto outside;
#define LOAD(type, at, offset, to) \
  CHECK(at, offset) memcpy(&x_##type, memory + at + offset, sizeof(type)); to = x_##type;
#define STORE(type, offset, at, value) \
  CHECK(at, offset) x_##type = (type)value; memcpy(memory + at + offset, &x_##type, sizeof(type));
#define CHECK_SPAN(at, count) if ((u64)at + count > size) goto outside;
#define COPY(to, from, count) CHECK_SPAN(to, count) CHECK_SPAN(from, count) memmove(memory + to, memory + from, count);
#define FILL(to, value, count) CHECK_SPAN(to, count) memset(memory + to, (u8)value, count);
#define CHECK_SLOT(name, slot) \
  if (slot >= sizeof table / sizeof *table || table[slot].signature != id_##name) goto outside;

#define DIVISOR(b) (b ? b : (lw_trap(w, LW_FAULT), 1))
#define DIV_S(bits, a, b) \
  ((s##bits)a == INT##bits##_MIN && (s##bits)b == -1 ? (lw_trap(w, LW_FAULT), 0) : (s##bits)a / (s##bits)DIVISOR(b))
#define REM_S(bits, a, b) ((s##bits)b == -1 ? 0 : (s##bits)a % (s##bits)DIVISOR(b))

#define REINTERPRET(to, from) static inline to lw_as_##to(from x) { to y; memcpy(&y, &x, sizeof y); return y; }
REINTERPRET(u32, f32)
REINTERPRET(u64, f64)
REINTERPRET(f32, u32)
REINTERPRET(f64, u64)

#define SATURATE(type, min, max) \
  static inline type lw_to_##type(f64 x) { return x != x ? 0 : x <= (f64)min ? min : x >= (f64)max ? max : (type)x; }
SATURATE(s32, INT32_MIN, INT32_MAX)
SATURATE(u32, 0, UINT32_MAX)
SATURATE(s64, INT64_MIN, INT64_MAX)
SATURATE(u64, 0, UINT64_MAX)

static inline f64 lw_min(f64 a, f64 b) { return a != a || b != b ? a + b : a < b || (a == b && signbit(a)) ? a : b; }
static inline f64 lw_max(f64 a, f64 b) { return a != a || b != b ? a + b : a > b || (a == b && signbit(b)) ? a : b; }

static inline u32 lw_popcount(u64 x) {
  u32 count = 0;
  for (; x; x &= x - 1) count++;
  return count;
}

static inline u32 lw_ctz(u64 x) { return lw_popcount(~x & (x - 1)); }

static inline u32 lw_clz(u64 x) {
#ifdef __GNUC__
  return x ? (u32)__builtin_clzll(x) : 64;
#else
  u32 count = 64;
  for (; x; x >>= 1) count--;
  return count;
#endif
}
#endif

#endif
