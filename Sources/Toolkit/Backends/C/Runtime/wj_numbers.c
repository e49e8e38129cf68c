#include "wj_numbers.h"

static wj_code to_whole(wj_number number, wj_whole *whole) {
  *whole = (wj_whole){number.bits + number.is_negative, number.is_negative};
  if (number.width == 0) return whole->magnitude < number.bits ? WJ_OUT_OF_RANGE : WJ_OK;
  if (!wj_is_finite(number.bits, number.width)) return WJ_WRONG_TYPE;
  wj_binary_number parts = wj_unpack_float(number.bits, number.width);
  *whole = (wj_whole){parts.significand, parts.is_negative};
  for (; whole->magnitude != 0 && parts.exponent < 0; parts.exponent++) {
    if ((whole->magnitude & 1) != 0) return WJ_WRONG_TYPE;
    whole->magnitude >>= 1;
  }
  for (; parts.exponent > 0; parts.exponent--) {
    if (whole->magnitude >> 63 != 0) return WJ_OUT_OF_RANGE;
    whole->magnitude <<= 1;
  }
  return WJ_OK;
}

wj_whole wj_number_to_whole(wj_cursor *in, wj_number number) {
  wj_whole whole;
  wj_code code = to_whole(number, &whole);
  if (code != WJ_OK) wj_fail_at(in, code, number.offset);
  return whole;
}

uint64_t wj_number_to_float(wj_cursor *in, wj_number number, unsigned width) {
  if (number.width == 0) {
    wj_binary_number parts = {number.bits + number.is_negative, 0, number.is_negative};
    if (parts.significand < number.bits) parts = (wj_binary_number){1, 64, true};
    return wj_pack_float(parts, false, width);
  }
  uint64_t bits = wj_resize_float(number.bits, number.width, width);
  if (wj_is_finite(number.bits, number.width) && !wj_is_finite(bits, width)) {
    wj_fail_at(in, WJ_OUT_OF_RANGE, number.offset);
  }
  return bits;
}

bool wj_number_is(wj_number number, const wj_constant *constant) {
  wj_whole found, wanted;
  if (!wj_parse_whole(wj_utf8(constant->text), &wanted)) {
    return number.width != 0 && wj_resize_float(number.bits, number.width, 64) == constant->bits;
  }
  return to_whole(number, &found) == WJ_OK && found.magnitude == wanted.magnitude &&
         (found.magnitude == 0 || found.is_negative == wanted.is_negative);
}
