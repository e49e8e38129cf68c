#include "wj_cutting.h"

#include "wj_read.h"

static bool is_bounded(const wj_stream *stream) { return stream->boundary > stream->start; }

static wj_bytes waiting(const wj_stream *stream) {
  size_t end = is_bounded(stream) ? stream->boundary : stream->end;
  return (wj_bytes){stream->buffer + stream->start, end - stream->start};
}

static void drop(wj_stream *stream, size_t count) {
  stream->start += count;
  if (count > 0 && stream->start == stream->boundary) {
    stream->is_in_junk = stream->is_in_bad_frame = false;
  }
}

static void drop_bad_frame(wj_stream *stream, wj_bytes delimiter) {
  wj_bytes rest = waiting(stream);
  size_t found = wj_find(rest, delimiter, -1);
  stream->is_in_bad_frame = found == WJ_NONE;
  /* The last bytes may be the first of a delimiter. */
  size_t kept = is_bounded(stream) ? 0 : delimiter.size - 1;
  drop(stream, found != WJ_NONE ? found + delimiter.size : rest.size > kept ? rest.size - kept : 0);
}

bool wj_begin_cut(wj_cut *cut, wj_stream *stream, wj_bytes delimiter) {
  if (stream->is_in_bad_frame) drop_bad_frame(stream, delimiter);
  *cut = (wj_cut){stream, delimiter, waiting(stream), WJ_TRUNCATED, {0, 0, NULL}, false};
  return cut->bytes.size > 0 && !stream->is_in_bad_frame;
}

bool wj_go_on_cutting(wj_cut *cut, wj_code code) {
  wj_stream *stream = cut->stream;
  wj_bytes rest = waiting(stream), delimiter = cut->delimiter;
  cut->code = cut->is_start && code != WJ_OK ? WJ_TRAILING_BYTES : code;
  if (code == WJ_OK) {
    stream->is_in_junk = false;
    drop(stream, cut->bytes.size);
    return false;
  }
  /* They may be the next message, or lie inside this one. A second reading tells. */
  if (code == WJ_TRAILING_BYTES && !cut->is_start) {
    cut->bytes.size = cut->report.offset;
    return cut->is_start = true;
  }
  if (cut->code == WJ_TRUNCATED) {
    if (!is_bounded(stream) && rest.size < stream->capacity) return false;
    cut->code = is_bounded(stream) ? WJ_LENGTH_MISMATCH : WJ_TOO_LARGE;
  }
  /* Such a one only fills the gap before a frame. */
  if (delimiter.size > 0 && wj_starts_with(rest, delimiter)) {
    drop(stream, delimiter.size);
    return wj_begin_cut(cut, stream, delimiter);
  }
  /* A lack of storage is always told. The message may be sound, so no other is sought inside it. */
  bool lacks_storage = code == WJ_OUT_OF_STORAGE, is_news = !stream->is_in_junk || lacks_storage;
  stream->is_in_junk = true;
  stream->is_in_bad_frame = delimiter.size > 0;
  drop(stream, lacks_storage && delimiter.size == 0 ? rest.size : 1);
  return !is_news && wj_begin_cut(cut, stream, delimiter);
}

wj_code wj_end_cut(const wj_cut *cut, wj_report *report) {
  if (report != NULL) *report = cut->report;
  return cut->code;
}
