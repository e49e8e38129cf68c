/* Answers the questions of `wirejig conform`. It does no I/O, so it runs on a board too. */
#ifndef WJ_ADAPTER_H
#define WJ_ADAPTER_H

#include "wj_show.h"

typedef enum wj_step { WJ_DECODE, WJ_ENCODE, WJ_SHOW } wj_step;

typedef struct wj_question {
  wj_bytes bytes;
  /* Its index among the versions that were generated. */
  size_t version;
  /* Words of the form NAME=VALUE, and whether one was amiss. */
  wj_bytes arguments;
  bool is_garbled;
  void *value;
  /* The storage for decoding, or the buffer for encoding. */
  uint8_t *memory;
  size_t memory_size;
  wj_cursor *out;
  wj_report report;
} wj_question;

typedef struct wj_answerer {
  const char *name, *versions;
  size_t value_size;
  uint32_t max_size;
  wj_code (*step)(wj_step step, wj_question *question);
} wj_answerer;

/* Generated. The last has no name. */
extern const wj_answerer wj_answerers[];

/* An integer or bool as its bits; or, given the names of an enum's cases, the index of one. */
uint64_t wj_argument(wj_question *question, const char *name, const char *fallback,
                     const char *cases);

typedef enum wj_use { WJ_INPUT, WJ_VALUE, WJ_STORAGE, WJ_OUTPUT, WJ_ANSWER, WJ_USES } wj_use;

/* The host gives aligned memory in place of the last for that use, or NULL. */
typedef void *wj_lender(wj_use use, size_t size);

/* Neither the line nor the answer has a line break. With `gives_offsets`, one follows each code. */
wj_bytes wj_answer(wj_bytes line, wj_lender *lend, bool gives_offsets);

#endif
