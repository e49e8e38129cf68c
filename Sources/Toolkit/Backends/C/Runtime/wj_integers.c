#include "wj_integers.h"

#include "wj_text.h"

uint64_t wj_fit(wj_cursor *in, wj_whole number, unsigned width, bool is_signed, size_t offset) {
  uint64_t most = wj_mask(is_signed ? width - 1 : width);
  if (number.is_negative) most = is_signed ? most + 1 : 0;
  if (number.magnitude > most) wj_fail_at(in, WJ_OUT_OF_RANGE, offset);
  return !wj_ok(in) ? 0 : number.is_negative ? 0 - number.magnitude : number.magnitude;
}

uint64_t wj_from_bcd(wj_cursor *in, uint64_t bits, size_t offset) {
  uint64_t value = 0;
  for (unsigned place = 0; place < 16; place++, bits <<= 4) {
    if (bits >> 60 > 9) wj_fail_at(in, WJ_INVALID_FORMAT, offset);
    value = value * 10 + (bits >> 60);
  }
  return wj_ok(in) ? value : 0;
}

uint64_t wj_bcd(uint64_t value) {
  uint64_t bits = 0;
  for (unsigned place = 0; place < 16; place++) {
    bits = bits >> 4 | (uint64_t)wj_divide(&value, 10) << 60;
  }
  return bits;
}

static bool product_overflows(int64_t left, int64_t right) {
  uint64_t most = (uint64_t)INT64_MAX + ((left < 0) != (right < 0));
  return left != 0 && wj_whole_of(right).magnitude > most / wj_whole_of(left).magnitude;
}

wj_checked wj_calculate(wj_checked left, char symbol, wj_checked right) {
  int64_t one = left.value, other = right.value;
  if (!left.is_known || !right.is_known) return wj_unknown();
  switch (symbol) {
    case '+':
      if (other > 0 ? one > INT64_MAX - other : one < INT64_MIN - other) break;
      return wj_known(one + other);
    case '-':
      if (other < 0 ? one > INT64_MAX + other : one < INT64_MIN + other) break;
      return wj_known(one - other);
    case '*':
      if (product_overflows(one, other)) break;
      return wj_known(one * other);
    case '&': return wj_known(one & other);
    default:
      if (other == 0 || (one == INT64_MIN && other == -1)) break;
      return wj_known(symbol == '/' ? one / other : one % other);
  }
  return wj_unknown();
}

wj_checked wj_rescale(wj_checked value, int64_t multiplier, int64_t addend, int64_t divisor) {
  value = wj_calculate(wj_calculate(value, '*', wj_known(multiplier)), '+', wj_known(addend));
  if (wj_calculate(value, '%', wj_known(divisor)).value != 0) return wj_unknown();
  return wj_calculate(value, '/', wj_known(divisor));
}

/* The special values surround the point where the mantissa's sign flips, at exponent 0. */
static uint32_t before_specials(unsigned width) { return ((uint32_t)1 << (width * 3 / 4 - 1)) - 3; }

wj_medical_float wj_from_medical(uint32_t bits, unsigned width) {
  uint32_t special = bits - before_specials(width);
  if (special >= WJ_MEDICAL_INFINITY && special <= WJ_MEDICAL_NEGATIVE_INFINITY) {
    return (wj_medical_float){0, 0, (wj_medical_kind)special};
  }
  int8_t exponent = (int8_t)wj_signed(bits >> (width * 3 / 4), width / 4);
  return (wj_medical_float){wj_signed(bits, width * 3 / 4), exponent, WJ_MEDICAL_NUMBER};
}

uint32_t wj_medical(wj_cursor *out, wj_medical_float value, unsigned width) {
  bool is_number = value.kind == WJ_MEDICAL_NUMBER;
  uint32_t mantissa = (uint32_t)value.mantissa & (uint32_t)wj_mask(width * 3 / 4);
  uint32_t exponent = (uint32_t)value.exponent & (uint32_t)wj_mask(width / 4);
  uint32_t bits = is_number ? exponent << (width * 3 / 4) | mantissa
                            : before_specials(width) + (uint32_t)value.kind;
  wj_medical_float again = wj_from_medical(bits, width);
  if (again.kind != value.kind ||
      (is_number && (again.mantissa != value.mantissa || again.exponent != value.exponent))) {
    wj_fail(out, WJ_OUT_OF_RANGE);
  }
  return bits;
}
