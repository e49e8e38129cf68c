#include "check.h"

typedef wj_code cutter(wj_stream *stream, wj_bytes *data);

static uint8_t storage[64];
static char story[200];

static wj_code next_frame(wj_stream *stream, wj_bytes *data) {
  caller_frame frame = {{NULL, 0}};
  wj_code code = caller_frame_next(&frame, stream, CALLER_V1, NULL);
  *data = frame.data;
  return code;
}

static wj_code next_stuffed(wj_stream *stream, wj_bytes *data) {
  caller_stuffed frame = {{NULL, 0}};
  wj_code code = caller_stuffed_next(&frame, stream, CALLER_V1, storage, sizeof storage, NULL);
  *data = frame.data;
  return code;
}

static wj_code next_flagged(wj_stream *stream, wj_bytes *data) {
  caller_flagged frame = {{NULL, 0}};
  wj_code code = caller_flagged_next(&frame, stream, CALLER_V1, storage, sizeof storage, NULL);
  *data = frame.data;
  return code;
}

static wj_code next_samples(wj_stream *stream, wj_bytes *data) {
  caller_samples samples;
  *data = (wj_bytes){BYTES("samples")};
  return caller_samples_next(&samples, stream, CALLER_V1, NULL, 0, NULL);
}

static void drain(cutter *next, wj_stream *stream) {
  wj_bytes data;
  for (wj_code code; (code = next(stream, &data)) != WJ_TRUNCATED;) {
    if (code != WJ_OK)
      data = (wj_bytes){(const uint8_t *)wj_code_name(code), strlen(wj_code_name(code))};
    sprintf(story + strlen(story), "%.*s ", (int)data.size, (const char *)data.data);
  }
}

/* Whether pieces of every size give the same messages and errors. A bar marks the quiet line. */
static bool tells(cutter *next, size_t capacity, const uint8_t *bytes, size_t size,
                  const char *expected) {
  for (size_t piece = 1; piece <= size; piece++) {
    uint8_t buffer[32];
    wj_stream stream;
    wj_stream_init(&stream, buffer + sizeof buffer - capacity, capacity);
    story[0] = 0;
    for (size_t done = 0; done < size; drain(next, &stream)) {
      done += wj_stream_push(&stream, bytes + done, size - done < piece ? size - done : piece);
    }
    strcat(story, "| ");
    wj_stream_idle(&stream);
    drain(next, &stream);
    if (strcmp(story, expected) != 0) return printf("in pieces of %zu: %s\n", piece, story) < 0;
  }
  return true;
}

#define A    \
  "\xAA\x01" \
  "a\x60"
#define BC   \
  "\xAA\x02" \
  "bc\x03"

int main(void) {
  CHECK(tells(next_frame, CALLER_FRAME_MAX_SIZE, BYTES(A BC A BC A), "a bc a bc a | "));
  CHECK(tells(next_frame, 11, BYTES("junk" A "\xAA\x01xx" BC),
              "wrong-constant a bad-checksum bc | "));
  CHECK(tells(next_frame, 11, BYTES(A "\xAA\x08" A), "a | length-mismatch a "));
  CHECK(tells(next_frame, 11, BYTES("\xAA\x09" A A A), "out-of-range a a a | "));
  CHECK(tells(next_frame, 4, BYTES(BC A), "too-large a | "));

  CHECK(tells(next_stuffed, CALLER_STUFFED_MAX_SIZE, BYTES("\0\3aa\0\0\0\4 !A\0"), "a  ! | "));
  CHECK(tells(next_stuffed, 8, BYTES("\3ab\0\3aa\0"), "bad-checksum a | "));
  CHECK(tells(next_stuffed, 4, BYTES("\7xxx\3aa\0\3bb\0"), "too-large b | "));

  CHECK(tells(next_flagged, CALLER_FLAGGED_MAX_SIZE, BYTES("~aa~~}^}^~"), "a ~ | "));
  CHECK(tells(next_flagged, 20, BYTES("a~bb~~cc~"), "wrong-constant b c | "));

  CHECK(tells(next_samples, 16, BYTES("\xAA\0\0\0\0"), "samples | "));
  wj_stream stream;
  wj_bytes data;
  wj_stream_init(&stream, storage, sizeof storage);
  wj_stream_push(&stream, BYTES("\xAA\3\0\0\0\xAA\0\0\0\0\0"));
  CHECK(next_samples(&stream, &data) == WJ_OUT_OF_STORAGE);
  CHECK(next_samples(&stream, &data) == WJ_TRUNCATED);
  return finish();
}
