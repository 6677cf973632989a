/* Reads a bundle, and prints processor milliseconds to open it, for the first level and for the next; then its heap. */
#include "levelwright.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static void time_request(lw_generator *generator, const char *request, int must_give_level) {
  clock_t start = clock();
  if (!strstr(lw_ask(generator, request), "\"fingerprint\"") && must_give_level) exit(1);
  printf("%f ", 1000.0 * (double)(clock() - start) / CLOCKS_PER_SEC);
}

int main(void) {
  char *bundle = NULL;
  size_t size = 0;
  if (getdelim(&bundle, &size, 0, stdin) < 0) return 1;
  lw_generator *generator = lw_open(bundle);
  /* Any request makes it read the bundle. */
  time_request(generator, "{\"do\":\"continue\"}", 0);
  time_request(generator, "{\"seed\":1}", 1);
  time_request(generator, "{\"seed\":2}", 1);
  printf("%zu", lw_memory(generator));
  return 0;
}
