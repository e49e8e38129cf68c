/* Ways to spell some bytes as others, such as stuffing. */
#ifndef WJ_CODINGS_H
#define WJ_CODINGS_H

#include "wj_cursor.h"

/* Takes the bytes of the content one by one. */
typedef struct wj_content {
  uint8_t *data;
  /* Bytes past the capacity are only counted. */
  size_t capacity, size;
  /* Where the wire spells the byte with the wanted index. */
  size_t wanted, source;
} wj_content;

/* The two directions stand apart, so that a program links only those that it uses. */
typedef struct wj_coding {
  /* The escape, what a reader flips in the byte after it or else -1, and the bytes with their
   * codes. */
  uint8_t escape;
  int flip;
  /* For a shuffle, `bytes` has the place in the content of each byte of a group. */
  wj_bytes bytes;
  const uint8_t *codes;
  /* The size that trimmed content has, and the least that is sent. */
  uint32_t size, kept;
  /* The byte order of a half float, and which end is trimmed: WJ_BIG for the start. */
  wj_order order;
} wj_coding;

/* Takes all that is left of the wire. */
typedef void wj_decoder(wj_cursor *wire, const wj_coding *coding, wj_content *content);
wj_decoder wj_decode_escaped, wj_decode_cobs, wj_decode_base64, wj_decode_hex;
wj_decoder wj_decode_trimmed_zeros, wj_decode_trimmed_sign, wj_decode_shuffled, wj_decode_half;

/* It holds any number, and one byte too many. */
#define WJ_SCRATCH_SIZE 17

/* Starts a reader on the content, which goes into the scratch. */
void wj_enter_scratch(wj_cursor *in, wj_cursor *inner, wj_decoder *decode, const wj_coding *coding,
                      uint8_t scratch[WJ_SCRATCH_SIZE]);
/* The same with the content in storage. */
void wj_enter_coded(wj_cursor *in, wj_cursor *inner, wj_decoder *decode, const wj_coding *coding);
bool wj_leave_coded(wj_cursor *in, wj_cursor *inner, wj_decoder *decode, const wj_coding *coding);
/* The content of other bytes, in storage. A fault is one of format, at the offset. */
wj_bytes wj_decode_apart(wj_cursor *in, wj_bytes wire, wj_decoder *decode, size_t offset);

/* Each spells anew, in place, what was written since the start. */
void wj_encode_escaped(wj_cursor *out, const wj_coding *coding, size_t start);
void wj_encode_cobs(wj_cursor *out, size_t start);
void wj_encode_base64(wj_cursor *out, size_t start);
void wj_encode_hex(wj_cursor *out, bool is_upper_case, size_t start);
void wj_encode_trimmed_zeros(wj_cursor *out, const wj_coding *coding, size_t start);
void wj_encode_trimmed_sign(wj_cursor *out, const wj_coding *coding, size_t start);
void wj_encode_shuffled(wj_cursor *out, const wj_coding *coding, size_t start);
void wj_encode_half(wj_cursor *out, const wj_coding *coding, size_t start);
void wj_put_half(wj_cursor *out, uint32_t float_bits, wj_order order);

/* Moves what was written since the start back by so many bytes, and the writer to the start. A
 * longer spelling can then be written while those bytes are read. */
wj_bytes wj_make_way(wj_cursor *out, size_t start, size_t growth);

#endif
