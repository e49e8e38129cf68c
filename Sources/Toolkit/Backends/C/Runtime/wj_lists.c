#include "wj_lists.h"

#include "wj_read.h"
#include "wj_write.h"

void wj_begin_carrying(wj_cursor *cursor, wj_carried *carried) {
  memset(carried, 0, sizeof *carried);
  cursor->carried = carried;
}

void wj_begin_list(wj_cursor *cursor, wj_carried *carried) {
  wj_carried *outer = cursor->carried;
  wj_begin_carrying(cursor, carried);
  carried->outer = outer;
  if (outer->continues) memcpy(carried->cells, outer->cells, sizeof carried->cells);
}

void wj_end_list(wj_cursor *cursor) {
  wj_carried *outer = cursor->carried->outer;
  if (outer->continues) memcpy(outer->cells, cursor->carried->cells, sizeof outer->cells);
  outer->continues = false;
  cursor->carried = outer;
}

void wj_end_reading_list(wj_cursor *in) {
  if (in->carried->bit > 0) wj_skip(in, 1);
  wj_end_list(in);
}

void wj_expect_separator(wj_cursor *in, wj_bytes separator) {
  if (in->carried->has_element) wj_expect(in, separator);
  in->carried->has_element = true;
}

void wj_put_separator(wj_cursor *out, wj_bytes separator) {
  if (out->carried->has_element) wj_put_bytes(out, separator);
  out->carried->has_element = true;
}

bool wj_has_bits(const wj_cursor *in, size_t width) {
  size_t bytes = wj_remaining(in) < 16 ? wj_remaining(in) : 16;
  return bytes > 0 && 8 * bytes - in->carried->bit >= width;
}

static unsigned place_in_byte(const wj_cursor *cursor, wj_order order) {
  return order == WJ_LITTLE ? cursor->carried->bit : 7u - cursor->carried->bit;
}

/* Returns whether that filled a byte. */
static bool pass_bit(wj_cursor *cursor) {
  cursor->carried->bit = (uint8_t)((cursor->carried->bit + 1u) & 7u);
  return cursor->carried->bit == 0;
}

uint64_t wj_get_bits(wj_cursor *in, size_t width, wj_order order) {
  uint64_t value = 0;
  if (!wj_require(in, (in->carried->bit + width + 7) / 8)) return 0;
  for (size_t index = 0; index < width; index++) {
    uint64_t bit = (unsigned)in->data.in[in->offset] >> place_in_byte(in, order) & 1u;
    value = order == WJ_LITTLE ? value | bit << index : value << 1 | bit;
    if (pass_bit(in)) in->offset++;
  }
  return value;
}

int64_t wj_get_signed_bits(wj_cursor *in, size_t width, wj_order order) {
  return wj_signed64(wj_get_bits(in, width, order), (unsigned)width);
}

void wj_put_bits(wj_cursor *out, uint64_t value, bool is_signed, size_t width, wj_order order) {
  uint64_t kept =
      is_signed ? (uint64_t)wj_signed64(value, (unsigned)width) : value & wj_mask((unsigned)width);
  if (kept != value) wj_fail(out, WJ_OUT_OF_RANGE);
  for (size_t index = 0; index < width; index++) {
    if (out->carried->bit == 0) wj_put_u8(out, 0);
    uint64_t bit = value >> (order == WJ_LITTLE ? index : width - 1 - index) & 1u;
    wj_patch(out, bit << place_in_byte(out, order), out->offset - 1, 1, order);
    pass_bit(out);
  }
}

void wj_end_reading_bits(wj_cursor *in) {
  if (!in->carried->is_packed && in->carried->bit > 0) wj_skip(in, 1);
  wj_end_writing_bits(in);
}

void wj_end_writing_bits(wj_cursor *out) {
  if (!out->carried->is_packed) out->carried->bit = 0;
}
