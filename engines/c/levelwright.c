/* Runs Levelwright's script on QuickJS. The engine lives wholly in one block of memory, so whatever goes wrong, freeing
 * that block ends it cleanly. The next request starts another, and opens again what was open. */
#ifndef _POSIX_C_SOURCE
#define _POSIX_C_SOURCE 200809L
#endif

#include "levelwright.h"
#include "lw_quickjs.h"

#include <setjmp.h>
#include <stdlib.h>
#include <time.h>

#define MIB ((size_t)1 << 20)
#define MOST_HEAP (2048 * MIB)
/* With room to spare in the 512 KiB that macOS gives a thread. */
#define FIRST_STACK ((size_t)384 << 10)

#ifdef __GNUC__
#define GET_FLAG(flag) __atomic_load_n(&(flag), __ATOMIC_RELAXED)
#define SET_FLAG(flag, value) __atomic_store_n(&(flag), value, __ATOMIC_RELAXED)
#else
#define GET_FLAG(flag) _InterlockedOr(&(flag), 0)
#define SET_FLAG(flag, value) _InterlockedExchange(&(flag), value)
#endif

struct lw_generator {
  /* First, so that a pointer to it is one to the generator. */
  lw_machine machine;
  size_t capacity, heap_cap, stack_cap;
  jmp_buf escape;
  lw_cause cause;
  long cancelled;
  /* In the engine: the script's function, and 8 bytes for arguments and results. */
  u32 entry, cell;
  /* What to open when the engine starts: a bundle, or a request. */
  char *source;
  int source_is_bundle;
  char *text, *bytes;
  size_t byte_count;
};

#define FAILURE(kind, code, message, help) \
  "{\"diagnostics\":[{\"kind\":\"" kind "\",\"code\":\"" code "\",\"message\":\"" message "\",\"help\":\"" help "\"}]}"

static const char *const FAILURES[] = {
  [LW_FAULT] = FAILURE("invalid", "internal", "Levelwright's engine failed", "this is our fault"),
  [LW_NO_MEMORY] = FAILURE("budget", "out-of-memory", "the work needs more memory than it may have",
                           "allow more with `lw_limit`, or make a smaller level"),
  [LW_TOO_DEEP] = FAILURE("invalid", "too-deep", "the work went deeper than the stack allows",
                          "nest less, or allow more with `lw_limit`"),
  [LW_CANCELLED] = FAILURE("budget", "cancelled", "the request was cancelled", "call `lw_resume` before the next"),
};

void lw_trap(lw_machine *w, lw_cause cause) {
  lw_generator *g = (lw_generator *)w;
  g->cause = cause;
  longjmp(g->escape, 1);
}

u32 lw_grow(lw_machine *w, u32 pages) {
  lw_generator *g = (lw_generator *)w;
  u32 before = w->size;
  u64 size = before + (u64)pages * LW_PAGE;
  if (size > g->heap_cap) lw_trap(w, LW_NO_MEMORY);
  if (size > g->capacity) {
    /* Half as much again, or a heap that grows by single pages would be copied for each. */
    size_t capacity = size + size / 2 < g->heap_cap ? (size_t)(size + size / 2) : g->heap_cap;
    u8 *memory = realloc(w->memory, capacity + LW_SLACK);
    if (!memory) lw_trap(w, LW_NO_MEMORY);
    w->memory = memory;
    g->capacity = capacity;
  }
  memset(w->memory + before, 0, (size_t)size - before + LW_SLACK);
  w->size = (u32)size;
  return before / LW_PAGE;
}

/* Good until the engine next runs. */
static u8 *span(lw_machine *w, u32 at, u32 size) {
  if ((u64)at + size > w->size) lw_trap(w, LW_FAULT);
  return w->memory + at;
}

/* QuickJS asks this every 10,000 calls and loops. */
u32 lw_import_host_interrupt(lw_machine *w) {
  if (GET_FLAG(((lw_generator *)w)->cancelled)) lw_trap(w, LW_CANCELLED);
  return 0;
}

/* Only `slice` reads the clock. */
u32 lw_import_clock_time_get(lw_machine *w, u32 id, u64 precision, u32 result) {
#ifdef _WIN32
  u64 nanoseconds = (u64)clock() * (1000000000 / CLOCKS_PER_SEC);
#else
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  u64 nanoseconds = (u64)now.tv_sec * 1000000000 + (u64)now.tv_nsec;
#endif
  (void)id, (void)precision;
  memcpy(span(w, result, 8), &nanoseconds, 8);
  return 0;
}

/* No level depends on the engine's own randomness. */
u32 lw_import_random_get(lw_machine *w, u32 at, u32 size) {
  memset(span(w, at, size), 1, size);
  return 0;
}

static u32 allocate(lw_machine *w, size_t size) {
  u32 at = size < MOST_HEAP ? lw_export_wasm_malloc(w, (u32)size) : 0;
  if (!at) lw_trap(w, LW_NO_MEMORY);
  return at;
}

static void place(lw_machine *w, u32 base, const lw_chunk *chunk) {
  for (; chunk->size; chunk++) memcpy(span(w, base + chunk->at, chunk->size), chunk->bytes, chunk->size);
}

static u32 checked(lw_machine *w, u32 value) {
  if (!value || lw_export_qjs_is_exception(w, value)) lw_trap(w, LW_FAULT);
  return value;
}

static char *copy_of(const void *bytes, size_t size) {
  char *copy = malloc(size + 1);
  if (!copy) return NULL;
  memcpy(copy, bytes, size);
  copy[size] = 0;
  return copy;
}

/* Copies from the engine as many bytes as the cell says, and gives that number. */
static u32 take(lw_generator *g, u32 at, char **to) {
  lw_machine *w = &g->machine;
  u32 size;
  memcpy(&size, span(w, g->cell, 4), 4);
  if (!(*to = copy_of(span(w, at, size), size))) lw_trap(w, LW_NO_MEMORY);
  return size;
}

/* Gives the script's reply: [text, bytes, whether the request opens]. */
static u32 call(lw_generator *g, const char *text, int is_bundle) {
  lw_machine *w = &g->machine;
  size_t size = strlen(text);
  u32 at = allocate(w, size + 1), arguments[2];
  memcpy(span(w, at, (u32)size + 1), text, size + 1);
  arguments[0] = checked(w, lw_export_qjs_new_string(w, at, (u32)size));
  arguments[1] = checked(w, lw_export_qjs_new_number(w, is_bundle));
  lw_export_wasm_free(w, at);
  memcpy(span(w, g->cell, 8), arguments, 8);
  u32 promise = checked(w, lw_export_qjs_call(w, g->entry, g->entry, 2, g->cell));
  while ((s32)lw_export_qjs_execute_pending_job(w) > 0) continue;
  enum { FULFILLED = 1 };
  if (lw_export_qjs_promise_state(w, promise) != FULFILLED) lw_trap(w, LW_FAULT);
  u32 reply = checked(w, lw_export_qjs_promise_result(w, promise));
  lw_export_qjs_free_value(w, promise);
  for (int i = 0; i < 2; i++) lw_export_qjs_free_value(w, arguments[i]);
  return reply;
}

static void start(lw_generator *g) {
  lw_machine *w = &g->machine;
  lw_grow(w, LW_FIRST_PAGES);
  place(w, 0, lw_data);
  w->stack_pointer = LW_STACK_POINTER;
  lw_export__initialize(w);
  if (lw_export_qjs_init(w)) lw_trap(w, LW_FAULT);
  /* The engine's own stack lies below its data. The rest of it is for work that does not check its depth. */
  lw_export_qjs_set_max_stack_size(w, LW_STACK_POINTER / 8 * 7);
  lw_export_qjs_set_interrupt_handler(w, 1);
  g->cell = allocate(w, 8);

  u32 size = 0;
  for (const lw_chunk *chunk = lw_script; chunk->size; chunk++) size += chunk->size;
  u32 script = allocate(w, size);
  place(w, script, lw_script);
  g->entry = checked(w, lw_export_qjs_eval_bytecode(w, script, size));
  lw_export_wasm_free(w, script);
  /* If it cannot be opened, the script answers every request with the reason. */
  if (g->source) lw_export_qjs_free_value(w, call(g, g->source, g->source_is_bundle));
}

static void answer(lw_generator *g, const char *request) {
  lw_machine *w = &g->machine;
  lw_import_host_interrupt(w);
  if (!w->memory) start(g);
  u32 reply = call(g, request, 0), parts[3];
  for (u32 i = 0; i < 3; i++) parts[i] = checked(w, lw_export_qjs_get_prop_uint32(w, reply, i));
  u32 text = lw_export_qjs_get_string_len(w, parts[0], g->cell);
  take(g, text, &g->text);
  lw_export_qjs_free_cstring(w, text);
  g->byte_count = take(g, lw_export_qjs_get_bytes(w, parts[1], g->cell, g->cell + 4), &g->bytes);
  if (lw_export_qjs_get_bool(w, parts[2])) {
    char *source = copy_of(request, strlen(request));
    if (!source) lw_trap(w, LW_NO_MEMORY);
    free(g->source);
    g->source = source;
    g->source_is_bundle = 0;
  }
  for (int i = 0; i < 3; i++) lw_export_qjs_free_value(w, parts[i]);
  lw_export_qjs_free_value(w, reply);
}

static void forget_answer(lw_generator *g) {
  free(g->text);
  free(g->bytes);
  g->text = g->bytes = NULL;
  g->byte_count = 0;
}

static void stop(lw_generator *g) {
  forget_answer(g);
  free(g->machine.memory);
  g->machine.memory = NULL;
  g->machine.size = 0;
  g->capacity = 0;
}

static const char *guarded_answer(lw_generator *g, const char *request) {
  if (setjmp(g->escape)) {
    stop(g);
    return FAILURES[g->cause];
  }
  answer(g, request);
  return g->text;
}

const char *lw_ask(lw_generator *g, const char *request_json) {
  if (!g) return FAILURES[LW_NO_MEMORY];
  /* The request may be the last answer. */
  char *last = g->text;
  g->text = NULL;
  forget_answer(g);
  g->machine.stack_floor = LW_FRAME > g->stack_cap ? LW_FRAME - g->stack_cap : 0;
  const char *text = guarded_answer(g, request_json ? request_json : "");
  free(last);
  return text;
}

const char *lw_generate(lw_generator *g, const char *request_json) { return lw_ask(g, request_json); }

lw_generator *lw_open(const char *bundle_json) {
  lw_generator *g = calloc(1, sizeof *g);
  if (!g) return NULL;
  lw_limit(g, 512 * MIB, FIRST_STACK);
  g->source_is_bundle = 1;
  if (!bundle_json || (g->source = copy_of(bundle_json, strlen(bundle_json)))) return g;
  free(g);
  return NULL;
}

const unsigned char *lw_bytes(lw_generator *g, size_t *size) {
  if (size) *size = g ? g->byte_count : 0;
  return g ? (const unsigned char *)g->bytes : NULL;
}

void lw_cancel(lw_generator *g) {
  if (g) SET_FLAG(g->cancelled, 1);
}

void lw_resume(lw_generator *g) {
  if (g) SET_FLAG(g->cancelled, 0);
}

void lw_limit(lw_generator *g, size_t heap_bytes, size_t stack_bytes) {
  if (g && heap_bytes) g->heap_cap = heap_bytes < MOST_HEAP ? heap_bytes : MOST_HEAP;
  if (g && stack_bytes) g->stack_cap = stack_bytes;
}

size_t lw_memory(lw_generator *g) { return g ? g->machine.size : 0; }

void lw_close(lw_generator *g) {
  if (!g) return;
  stop(g);
  free(g->source);
  free(g);
}
