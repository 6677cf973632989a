/* mishaps BUNDLE ENDLESS_OPEN_REQUEST: prints the name of each trial, and the answer, each with a zero byte after it. */
#include "levelwright.h"
#include "read.h"

#include <pthread.h>
#include <string.h>
#include <unistd.h>

static const char *const SEVEN = "{\"seed\":7}";
static char *bundle;

static void tell(const char *name, const char *answer) {
  flockfile(stdout);
  printf("%s%c%s%c", name, 0, answer, 0);
  funlockfile(stdout);
}

static void *generate_alone(void *unused) {
  lw_generator *generator = lw_open(bundle);
  tell("thread", lw_generate(generator, SEVEN));
  lw_close(generator);
  return unused;
}

static void *nest_deeply(void *generator) {
  char *brackets = calloc(1000001, 1);
  tell("deep", lw_ask(generator, memset(brackets, '[', 1000000)));
  free(brackets);
  return NULL;
}

static void *cancel_soon(void *generator) {
  usleep(200000);
  lw_cancel(generator);
  return NULL;
}

/* With the stack that macOS gives a thread. */
static pthread_t start(void *(*work)(void *), void *argument) {
  pthread_t thread;
  pthread_attr_t small;
  pthread_attr_init(&small);
  pthread_attr_setstacksize(&small, 512 << 10);
  if (pthread_create(&thread, &small, work, argument)) abort();
  pthread_attr_destroy(&small);
  return thread;
}

int main(int count, char **arguments) {
  if (count != 3) return 2;
  bundle = read_file(arguments[1]);

  pthread_t threads[3];
  for (int i = 0; i < 3; i++) threads[i] = start(generate_alone, NULL);
  for (int i = 0; i < 3; i++) pthread_join(threads[i], NULL);

  lw_generator *generator = lw_open(bundle);
  const char *bad[] = {NULL, "", "{", "\xff\xfe", "{\"seed\":[]}", "{\"seed\":7,\"pins\":[null]}", "{\"do\":\"nav\"}"};
  for (size_t i = 0; i < sizeof bad / sizeof *bad; i++) tell("bad", lw_ask(generator, bad[i]));
  tell("bad", lw_ask(generator, lw_generate(generator, SEVEN)));
  pthread_join(start(nest_deeply, generator), NULL);
  tell("after", lw_generate(generator, SEVEN));
  size_t needed = lw_memory(generator);
  lw_close(generator);

  /* Memory runs out at another point each time: while starting, reading the script, and reading the bundle. */
  generator = lw_open(bundle);
  for (size_t eighths = 0; eighths < 8; eighths++) {
    lw_limit(generator, 1 + needed / 8 * eighths, 0);
    tell("capped", lw_generate(generator, SEVEN));
  }
  lw_limit(generator, 512 << 20, 0);
  tell("after", lw_generate(generator, SEVEN));

  lw_ask(generator, arguments[2]);
  pthread_t canceller = start(cancel_soon, generator);
  tell("cancelled", lw_generate(generator, "{\"seed\":7,\"budget\":1e9}"));
  pthread_join(canceller, NULL);
  tell("cancelled", lw_generate(generator, SEVEN));
  lw_resume(generator);
  tell("reopened", lw_ask(generator, "{\"do\":\"bundle\"}"));
  lw_close(generator);

  bundle[strlen(bundle) / 2] = 0;
  generator = lw_open(bundle);
  tell("damaged", lw_generate(generator, SEVEN));
  lw_close(generator);
  tell("capped", lw_generate(NULL, SEVEN));
  lw_close(NULL);
  free(bundle);
  return 0;
}
