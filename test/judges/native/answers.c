/* answers BUNDLE REQUEST...: prints each answer, a zero byte, its raw bytes in hex, and another zero byte. */
#include "levelwright.h"
#include "read.h"

int main(int count, char **arguments) {
  char *bundle = read_file(arguments[1]);
  lw_generator *generator = lw_open(bundle);
  free(bundle);
  for (int i = 2; i < count; i++) {
    printf("%s%c", lw_generate(generator, arguments[i]), 0);
    size_t size;
    const unsigned char *bytes = lw_bytes(generator, &size);
    for (size_t at = 0; at < size; at++) printf("%02x", bytes[at]);
    putchar(0);
  }
  lw_close(generator);
  return 0;
}
