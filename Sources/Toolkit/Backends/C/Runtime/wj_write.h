/* Writing binary formats. A `start` is the offset at which the bytes in question began. */
#ifndef WJ_WRITE_H
#define WJ_WRITE_H

#include "wj_cursor.h"

WJ_INLINE bool wj_has_room(wj_cursor *out, size_t count) {
  return count <= wj_remaining(out) || wj_fail(out, WJ_BUFFER_TOO_SMALL);
}

/* The lowest 1 to 4 bytes of an integer. */
WJ_HOT void wj_put_le(wj_cursor *out, uint32_t value, size_t count) {
  size_t start = out->offset, end = start + count;
  if (end > out->end) {
    wj_fail(out, WJ_BUFFER_TOO_SMALL);
    return;
  }
  uint8_t *bytes = out->data.out;
  out->offset = end;
  WJ_UNROLL do {
    bytes[start] = (uint8_t)value;
    value >>= 8;
  }
  while (++start != end)
    ;
}

WJ_HOT void wj_put_be(wj_cursor *out, uint32_t value, size_t count) {
  if (!wj_has_room(out, count)) return;
  uint8_t *bytes = out->data.out + out->offset;
  out->offset += count;
  WJ_UNROLL do {
    bytes[--count] = (uint8_t)value;
    value >>= 8;
  }
  while (count > 0)
    ;
}

static inline void wj_put_u8(wj_cursor *out, uint32_t value) { wj_put_le(out, value, 1); }
static inline void wj_put_u16le(wj_cursor *out, uint32_t value) { wj_put_le(out, value, 2); }
static inline void wj_put_u16be(wj_cursor *out, uint32_t value) { wj_put_be(out, value, 2); }
static inline void wj_put_u32le(wj_cursor *out, uint32_t value) { wj_put_le(out, value, 4); }
static inline void wj_put_u32be(wj_cursor *out, uint32_t value) { wj_put_be(out, value, 4); }

void wj_put_long(wj_cursor *out, uint64_t value, size_t count, wj_order order);
void wj_put_varint(wj_cursor *out, uint64_t value, wj_order order);
void wj_put_bytes(wj_cursor *out, wj_bytes bytes);
void wj_put_text(wj_cursor *out, wj_text text);
void wj_put_ordered(wj_cursor *out, const uint8_t *bytes, size_t count, wj_order order);
void wj_fill(wj_cursor *out, uint8_t byte, size_t count);

/* Opens a gap of zeros, and returns it; NULL after a fault, and for no bytes. */
uint8_t *wj_insert(wj_cursor *out, size_t offset, size_t count);
void wj_remove(wj_cursor *out, size_t offset, size_t count);
/* Moves the bytes from `middle` to `end` in front of those from `start` on. */
void wj_rotate(wj_cursor *out, size_t start, size_t middle, size_t end);

/* Sets bits in an integer that was written earlier. */
void wj_patch(wj_cursor *out, uint64_t bits, size_t offset, size_t count, wj_order order);
/* These two take the place of zeros, and return how many bytes they inserted. */
size_t wj_patch_varint(wj_cursor *out, uint64_t value, size_t offset, wj_order order);
size_t wj_move(wj_cursor *out, size_t start, size_t offset, size_t zeros);

void wj_pad(wj_cursor *out, size_t size, size_t start, uint8_t pad);
void wj_align(wj_cursor *out, size_t unit, size_t start, uint8_t pad);
void wj_terminate(wj_cursor *out, wj_bytes terminator, int escape, size_t start);

/* These refuse bytes that a reader would take for something else. */
void wj_expect_no(wj_cursor *out, wj_bytes stop, size_t start);
void wj_expect_no_filler(wj_cursor *out, uint8_t filler, size_t start, bool may_be_empty);
void wj_expect_survives(wj_cursor *out, uint8_t pad, size_t start);

/* Around a whole message inside another, which starts with no levels open. */
wj_cursor wj_begin_part(wj_cursor *out);
void wj_end_part(wj_cursor *out, const wj_cursor *outer);

#endif
