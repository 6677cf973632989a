#include <stdio.h>
#include <stdlib.h>

static char *read_file(const char *path) {
  FILE *file = fopen(path, "rb");
  fseek(file, 0, SEEK_END);
  size_t size = (size_t)ftell(file);
  char *text = calloc(size + 1, 1);
  rewind(file);
  if (fread(text, 1, size, file) != size) abort();
  fclose(file);
  return text;
}
