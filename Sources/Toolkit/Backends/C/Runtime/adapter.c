/* A program that answers `wirejig conform`. With --offsets, it tells where each error lies. */
#include <stdio.h>
#include <stdlib.h>

#include "wj_adapter.h"

static void *lent[WJ_USES];

/* Each block has just the size that is asked for, so that a sanitizer sees any overrun. */
static void *lend(wj_use use, size_t size) {
  free(lent[use]);
  return lent[use] = malloc(size);
}

int main(int count, char **arguments) {
  bool gives_offsets = count > 1 && wj_text_is(wj_text_of(arguments[1]), "--offsets");
  uint8_t *line = NULL;
  size_t size = 0, capacity = 0;
  for (int next; (next = getchar()) != EOF || size > 0;) {
    if (next == '\n' || next == EOF) {
      wj_bytes answer = wj_answer((wj_bytes){line, size}, lend, gives_offsets);
      fwrite(answer.data, 1, answer.size, stdout);
      putchar('\n');
      fflush(stdout);
      size = 0;
    } else if (next != '\r') {
      if (size == capacity) line = realloc(line, capacity = 2 * capacity + 256);
      if (line == NULL) return EXIT_FAILURE;
      line[size++] = (uint8_t)next;
    }
  }
  free(line);
  return EXIT_SUCCESS;
}
