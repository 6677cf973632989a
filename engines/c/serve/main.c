/* Answers each line of standard input with one line of standard output, until the input ends.
 *
 *   cc -O2 ../levelwright.c ../lw_quickjs.c ../lw_script.c main.c -lm -o levelwright-serve
 *   levelwright-serve [HEAP_MIB]
 */
#include "../levelwright.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

/* Gives 0 at the end of the input. A line that does not fit in memory is read to its end, and sets *line to NULL. */
static int read_line(char **line) {
  size_t size = 0, capacity = 4096;
  int next = getchar();
  if (next == EOF) return 0;
  for (*line = malloc(capacity); next != EOF && next != '\n'; next = getchar()) {
    if (!*line) continue;
    /* A zero byte would hide the rest of the line. JSON allows this one no more than that. */
    (*line)[size++] = next ? (char)next : 1;
    if (size < capacity) continue;
    char *longer = realloc(*line, capacity *= 2);
    if (!longer) free(*line);
    *line = longer;
  }
  if (*line) (*line)[size] = 0;
  return 1;
}

/* JSON reads a tab as it does a line end, and an answer has no tab of its own, so its bytes can be had back. */
static void write_line(const char *text) {
  while (*text) {
    size_t size = strcspn(text, "\n");
    fwrite(text, 1, size, stdout);
    text += size;
    if (*text) putchar('\t'), text++;
  }
  putchar('\n');
}

int main(int count, char **arguments) {
  char *line, *rest = "";
  unsigned long heap = count == 2 ? strtoul(arguments[1], &rest, 10) : 0;
  if (count > 2 || (count == 2 && (*rest || !heap || heap > 2048))) {
    fputs("usage: levelwright-serve [HEAP_MIB], from 1 to 2048\n", stderr);
    return 2;
  }
#ifdef _WIN32
  _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
#endif
  lw_generator *generator = lw_open(NULL);
  /* A main thread has 1 MiB of stack on Windows, and more elsewhere. */
  lw_limit(generator, (size_t)heap << 20, 896 << 10);
  while (read_line(&line)) {
    /* With no generator, the answer is that there is no memory. */
    write_line(lw_ask(line ? generator : NULL, line));
    free(line);
    if (fflush(stdout)) break;
  }
  lw_close(generator);
  return 0;
}
