/* Levelwright as a C library. All text is UTF-8.
 *
 * Generators share nothing, so each may work on a thread of its own. One generator takes one call at a time, but for
 * lw_cancel. */
#ifndef LEVELWRIGHT_H
#define LEVELWRIGHT_H

#include <stddef.h>

/* Define LW_SHARED when building a DLL, or a shared library with hidden symbols. */
#if defined(LW_SHARED) && defined(_WIN32)
#define LW_API __declspec(dllexport)
#elif defined(LW_SHARED)
#define LW_API __attribute__((visibility("default")))
#else
#define LW_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef struct lw_generator lw_generator;

/* Takes a copy of a file that `levelwright bake` wrote, and reads it in the first call. Pass NULL to open a recipe
 * later, with lw_ask. Gives NULL if there is no memory. */
LW_API lw_generator *lw_open(const char *bundle_json);

/* For a request such as {"seed":7}, gives the level's file, or {"diagnostics":[...]}. The text is never NULL, and is
 * good until the generator's next request. */
LW_API const char *lw_generate(lw_generator *, const char *request_json);

/* Likewise for any request, such as {"do":"nav","raw":true}. */
LW_API const char *lw_ask(lw_generator *, const char *request_json);

/* The grids of the last answer to a request with "raw". It gives the offset and size of each within these bytes, which
 * last as long as it does. */
LW_API const unsigned char *lw_bytes(lw_generator *, size_t *size);

/* From any thread: ends the running request, and refuses later ones until lw_resume. So a cancel that comes just before
 * its request is not lost. */
LW_API void lw_cancel(lw_generator *);
LW_API void lw_resume(lw_generator *);

/* Caps the generator's heap (512 MiB at first, 2 GiB at most), and what a request takes of its thread's stack (384 KiB
 * at first). 0 leaves a cap as it is. */
LW_API void lw_limit(lw_generator *, size_t heap_bytes, size_t stack_bytes);

/* The size of the generator's heap. */
LW_API size_t lw_memory(lw_generator *);

LW_API void lw_close(lw_generator *);

#ifdef __cplusplus
}
#endif

#endif
