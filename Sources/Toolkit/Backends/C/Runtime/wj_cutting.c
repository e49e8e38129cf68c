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

bool wj_begin_cut(wj_stream *stream, wj_cursor *in, wj_report *report, wj_bytes delimiter) {
  if (stream->is_in_bad_frame) drop_bad_frame(stream, delimiter);
  wj_bytes rest = waiting(stream);
  wj_open(in, rest.data, rest.size, report);
  return (rest.size > 0 && !stream->is_in_bad_frame) || wj_fail(in, WJ_TRUNCATED);
}

bool wj_end_cut(wj_stream *stream, wj_cursor *in, wj_bytes delimiter) {
  wj_bytes rest = waiting(stream);
  if (wj_ok(in)) {
    stream->is_in_junk = false;
    drop(stream, in->offset);
    return true;
  }
  /* Such a one only fills the gap before a frame. */
  if (delimiter.size > 0 && wj_starts_with(rest, delimiter)) {
    drop(stream, delimiter.size);
    return false;
  }
  if (in->code == WJ_TRUNCATED) {
    if (!is_bounded(stream) && rest.size < stream->capacity) return true;
    in->code = is_bounded(stream) ? WJ_LENGTH_MISMATCH : WJ_TOO_LARGE;
  }
  /* A lack of storage is not the stream's fault, so it is always told. */
  bool is_news = !stream->is_in_junk || in->code == WJ_OUT_OF_STORAGE;
  stream->is_in_junk = true;
  stream->is_in_bad_frame = delimiter.size > 0;
  drop(stream, 1);
  return is_news;
}
