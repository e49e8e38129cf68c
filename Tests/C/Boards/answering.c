/* The adapter for a board. An empty line ends it. */
#include "board.h"
#include "wj_adapter.h"

static union {
  uint64_t alignment;
  uint8_t bytes[9000];
} memory;
/* The blocks lie in the order of their uses, after the line. */
static size_t ends[WJ_USES + 1];

static void *lend(wj_use use, size_t size) {
  size_t start = (ends[use] + 7) / 8 * 8;
  if (start > sizeof memory || size > sizeof memory - start) return NULL;
  for (size_t later = (size_t)use + 1; later <= WJ_USES; later++) ends[later] = start + size;
  return memory.bytes + start;
}

int main(void) {
  board_start();
  for (size_t size = 0;;) {
    uint8_t byte = board_get();
    if (byte != '\n') {
      memory.bytes[size++] = byte;
      continue;
    }
    if (size == 0) break;
    ends[0] = size;
    wj_bytes answer = wj_answer((wj_bytes){memory.bytes, size}, lend, true);
    for (size_t index = 0; index < answer.size; index++) board_put(answer.data[index]);
    board_put('\n');
    size = 0;
  }
  board_stop(0);
  return 0;
}
