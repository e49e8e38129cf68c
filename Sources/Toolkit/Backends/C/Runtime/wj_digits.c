#include "wj_digits.h"

#include "wj_read.h"
#include "wj_text.h"
#include "wj_write.h"

static bool take(wj_cursor *in, uint8_t sign) {
  if (wj_remaining(in) == 0 || wj_peek(in) != sign) return false;
  in->offset++;
  return true;
}

uint64_t wj_get_digits(wj_cursor *in, const wj_digits *format, unsigned width, bool is_signed) {
  size_t start = in->offset;
  wj_limit outer = format->size > 0 ? wj_narrow(in, format->size) : (wj_limit){0, false};
  wj_whole number = {0, format->radix == 10 && !take(in, '+') && take(in, '-')};
  bool fits = true, has_digit = false, is_past_point = false;
  unsigned missing = format->most_places;
  for (;;) {
    if (!is_past_point && missing > 0) is_past_point = take(in, '.');
    uint8_t digit = wj_remaining(in) > 0 ? wj_hex_value(wj_peek(in)) : 16;
    if (digit >= format->radix) break;
    in->offset++;
    has_digit = true;
    if (!is_past_point || missing > 0) {
      fits = fits && wj_append_digit(&number.magnitude, format->radix, digit);
      if (is_past_point) missing--;
    } else if (digit != 0) {
      wj_fail_at(in, WJ_INEXACT_VALUE, start);
    }
  }
  if (!has_digit && !in->is_measured) wj_require(in, 1);
  if (!has_digit || (format->size > 0 && wj_remaining(in) > 0)) {
    wj_fail_at(in, WJ_INVALID_FORMAT, start);
  }
  if (format->size > 0) wj_widen(in, outer);
  for (; missing > 0; missing--) fits = fits && wj_append_digit(&number.magnitude, 10, 0);
  if (!fits) wj_fail_at(in, WJ_OUT_OF_RANGE, start);
  return wj_fit(in, number, width, is_signed, start);
}

static void prepend(wj_cursor *out, size_t start, uint8_t byte) {
  uint8_t *gap = wj_insert(out, start, 1);
  if (gap != NULL) *gap = byte;
}

void wj_put_digits(wj_cursor *out, const wj_digits *format, wj_whole number) {
  size_t shown = format->most_places;
  for (uint64_t rest = number.magnitude; shown > format->least_places; shown--) {
    if (wj_divide(&rest, 10) != 0) break;
    number.magnitude = rest;
  }
  bool has_sign = number.is_negative || format->is_sign_written;
  if (has_sign) wj_put_u8(out, number.is_negative ? '-' : '+');
  size_t signs = (size_t)has_sign + (size_t)(shown > 0), start = out->offset;
  size_t least = format->size == 0 ? format->whole + shown
                                   : format->size - (signs < format->size ? signs : format->size);
  for (size_t count = 0; number.magnitude > 0 || count < least; count++) {
    if (count == shown && shown > 0) prepend(out, start, '.');
    unsigned digit = (unsigned)wj_divide(&number.magnitude, format->radix);
    prepend(out, start, wj_hex_digit(digit, format->is_upper_case));
  }
}

size_t wj_patch_digits(wj_cursor *out, const wj_digits *format, wj_whole number, size_t offset,
                       size_t zeros) {
  wj_remove(out, offset, zeros);
  size_t start = out->offset;
  wj_put_digits(out, format, number);
  wj_rotate(out, offset, start, out->offset);
  return wj_ok(out) ? out->offset - start - zeros : 0;
}
