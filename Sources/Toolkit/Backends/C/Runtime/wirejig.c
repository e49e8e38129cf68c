#include "wirejig.h"

#include <string.h>

const char *wj_code_name(wj_code code) {
  /* One array, as GNU ld keeps all of a file's string literals if it needs one. */
  static const char names[] =
      "ok\0truncated\0length-mismatch\0trailing-bytes\0out-of-range\0wrong-constant\0"
      "bad-checksum\0unknown-value\0invalid-utf8\0invalid-json\0invalid-format\0wrong-type\0"
      "missing-field\0duplicate-key\0undeclared-key\0forbidden-key\0too-deep\0too-large\0"
      "not-in-version\0ambiguous-value\0inexact-value\0broken-rule\0unexpected-field\0"
      "buffer-too-small\0out-of-storage\0";
  const char *name = names;
  for (unsigned passed = 0; passed < (unsigned)code && *name != '\0'; passed++) {
    name += wj_text_of(name).size + 1;
  }
  return name;
}

wj_text wj_text_of(const char *string) {
  /* A compiler would make a call of strlen from the plain loop. */
  const volatile char *end = string;
  while (*end != '\0') end++;
  return (wj_text){string, (size_t)(end - string)};
}

bool wj_text_is(wj_text text, const char *string) {
  return wj_text_of(string).size == text.size &&
         (text.size == 0 || memcmp(text.data, string, text.size) == 0);
}

void wj_stream_init(wj_stream *stream, uint8_t *buffer, size_t capacity) {
  *stream = (wj_stream){buffer, capacity, 0, 0, 0, false, false};
}

size_t wj_stream_push(wj_stream *stream, const uint8_t *bytes, size_t size) {
  if (stream->start > 0) {
    stream->end -= stream->start;
    stream->boundary -= stream->boundary > stream->start ? stream->start : stream->boundary;
    memmove(stream->buffer, stream->buffer + stream->start, stream->end);
    stream->start = 0;
  }
  if (size > stream->capacity - stream->end) size = stream->capacity - stream->end;
  if (size > 0) memcpy(stream->buffer + stream->end, bytes, size);
  stream->end += size;
  return size;
}

void wj_stream_idle(wj_stream *stream) {
  stream->boundary = stream->end;
  if (stream->start == stream->end) stream->is_in_junk = stream->is_in_bad_frame = false;
}
