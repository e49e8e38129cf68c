#include "wj_adapter.h"

#include "wj_codings.h"
#include "wj_tokens.h"
#include "wj_write.h"

static wj_text take_word(wj_bytes *rest, uint8_t stop) {
  size_t size = 0;
  while (size < rest->size && rest->data[size] != stop) size++;
  wj_text word = wj_as_text((wj_bytes){rest->data, size});
  if (size < rest->size) size++;
  if (size > 0) *rest = (wj_bytes){rest->data + size, rest->size - size};
  return word;
}

uint64_t wj_argument(wj_question *question, const char *name, const char *fallback,
                     const char *cases) {
  wj_text text = wj_text_of(fallback == NULL ? "" : fallback);
  for (wj_bytes rest = question->arguments; rest.size > 0;) {
    wj_bytes word = wj_utf8(take_word(&rest, ' '));
    if (wj_text_is(take_word(&word, '='), name)) text = wj_as_text(word);
  }
  wj_whole number;
  if (cases == NULL && wj_parse_whole(wj_utf8(text), &number)) {
    return number.is_negative ? 0 - number.magnitude : number.magnitude;
  }
  size_t index = wj_find_text(cases == NULL ? "false" WJ_NEXT "true" WJ_END : cases, text, 0);
  if (index == WJ_NONE) question->is_garbled = true;
  return index == WJ_NONE ? 0 : index;
}

static size_t grown(size_t size) { return size > SIZE_MAX / 4 ? 0 : 4 * size; }

/* It starts with little memory, so that running out is put to the test too. */
static wj_code take_step(const wj_answerer *answerer, wj_step step, wj_question *question,
                         wj_lender *lend) {
  wj_code lack = step == WJ_DECODE ? WJ_OUT_OF_STORAGE : WJ_BUFFER_TOO_SMALL, code = lack;
  size_t most = step == WJ_DECODE ? SIZE_MAX : wj_size(answerer->max_size);
  for (size_t size = 12; code == lack && size > 0; size = size < most ? grown(size) : 0) {
    question->memory_size = wj_at_most(size, most);
    question->memory = lend(step == WJ_DECODE ? WJ_STORAGE : WJ_OUTPUT, question->memory_size);
    if (question->memory == NULL) break;
    code = answerer->step(step, question);
  }
  return code;
}

/* Returns NULL unless the line is a sound question. */
static const wj_answerer *read_question(wj_bytes line, wj_question *question, wj_lender *lend) {
  const wj_answerer *answerer = wj_answerers;
  wj_text name = take_word(&line, ' ');
  while (answerer->name != NULL && !wj_text_is(name, answerer->name)) answerer++;
  if (answerer->name == NULL) return NULL;
  question->version = wj_find_text(answerer->versions, take_word(&line, ' '), 0);
  wj_text digits = take_word(&line, ' ');
  question->arguments = line;

  wj_cursor hex;
  wj_content content = {lend(WJ_INPUT, digits.size / 2), digits.size / 2, 0, WJ_NONE, 0};
  wj_open(&hex, wj_utf8(digits).data, wj_text_is(digits, "-") ? 0 : digits.size, NULL);
  if (content.data != NULL) wj_decode_hex(&hex, NULL, &content);
  question->bytes = (wj_bytes){content.data, content.size};
  question->value = lend(WJ_VALUE, answerer->value_size);
  bool is_sound = wj_ok(&hex) && wj_remaining(&hex) == 0 && question->version != WJ_NONE;
  return is_sound && question->value != NULL ? answerer : NULL;
}

static void show_value(const wj_answerer *answerer, wj_question *question, wj_code encoded) {
  wj_cursor *out = question->out;
  wj_show(out, "ok ");
  size_t start = out->offset;
  if (encoded != WJ_OK || question->report.size == 0) {
    wj_show(out, encoded == WJ_OK ? "-" : "?");
  } else {
    wj_put_bytes(out, (wj_bytes){question->memory, question->report.size});
    wj_encode_hex(out, false, start);
  }
  wj_show(out, " ");
  start = out->offset;
  answerer->step(WJ_SHOW, question);
  if (out->offset == start) wj_remove(out, start - 1, 1);
}

wj_bytes wj_answer(wj_bytes line, wj_lender *lend, bool gives_offsets) {
  wj_cursor out;
  wj_question question = {.out = &out};
  const wj_answerer *answerer = read_question(line, &question, lend);
  wj_code code = answerer == NULL ? WJ_OK : take_step(answerer, WJ_DECODE, &question, lend);
  if (answerer == NULL || question.is_garbled) return WJ_BYTES("error");
  wj_code encoded = code == WJ_OK ? take_step(answerer, WJ_ENCODE, &question, lend) : code;
  for (size_t size = 64; size > 0; size = size > SIZE_MAX / 2 ? 0 : 2 * size) {
    const uint8_t *memory = lend(WJ_ANSWER, size);
    if (memory == NULL) break;
    wj_open(&out, memory, size, NULL);
    if (code == WJ_OK) {
      show_value(answerer, &question, encoded);
    } else {
      wj_show(&out, "error ");
      wj_show(&out, wj_code_name(code));
      if (gives_offsets) wj_show(&out, " ");
      if (gives_offsets) wj_json_put_whole(&out, (wj_whole){question.report.offset, false});
    }
    if (wj_ok(&out)) return wj_since(&out, 0);
    if (out.code != WJ_BUFFER_TOO_SMALL) break;
  }
  return WJ_BYTES("no room for the answer");
}
