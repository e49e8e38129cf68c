/* A libFuzzer target for all that the adapter has. The first three bytes pick the message and the
 * version. What decodes and encodes must decode again, and then encode the same. */
#include <stdlib.h>

#include "wj_adapter.h"

static uint64_t values[1 << 14], storage[1 << 15];
static uint8_t outputs[2][1 << 16];

static bool goes_round(const wj_answerer *answerer, wj_question *question, uint8_t *output,
                       bool must) {
  question->memory = (uint8_t *)storage, question->memory_size = sizeof storage;
  wj_code code = answerer->step(WJ_DECODE, question);
  if (question->report.offset > question->bytes.size) abort();
  if (code == WJ_OK) {
    question->memory = output, question->memory_size = sizeof outputs[0];
    code = answerer->step(WJ_ENCODE, question);
  }
  if (code != WJ_OK && code != WJ_OUT_OF_STORAGE && code != WJ_BUFFER_TOO_SMALL && must) abort();
  question->bytes = (wj_bytes){output, question->report.size};
  if (code == WJ_OK && question->report.size > answerer->max_size) abort();
  return code == WJ_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  size_t count = 0;
  while (wj_answerers[count].name != NULL) count++;
  if (size < 3 || data[0] + 256u * data[1] >= count) return -1;
  const wj_answerer *answerer = &wj_answerers[data[0] + 256 * data[1]];
  if (answerer->value_size > sizeof values) abort();
  wj_question question = {.bytes = {data + 3, size - 3}, .version = data[2], .value = values};
  if (!goes_round(answerer, &question, outputs[0], false)) return 0;
  wj_bytes first = question.bytes;
  if (goes_round(answerer, &question, outputs[1], true) && !wj_same_bytes(first, question.bytes))
    abort();
  return 0;
}
