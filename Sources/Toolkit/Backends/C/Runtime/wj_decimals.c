#include "wj_decimals.h"

#include "wj_text.h"

/* A midpoint between two doubles has at most so many digits. Past those, all that counts is that
 * something follows. */
#define MOST_DIGITS 768
#define READING_LIMBS 83
#define WRITING_LIMBS 36

/* Lowest limb first, with no zero at the top. */
typedef struct big {
  uint32_t *limbs;
  size_t count;
} big;

static void multiply(big *number, uint32_t factor, uint32_t addend) {
  uint64_t carry = addend;
  for (size_t index = 0; index < number->count; index++, carry >>= 32) {
    carry += (uint64_t)number->limbs[index] * factor;
    number->limbs[index] = (uint32_t)carry;
  }
  if (carry != 0) number->limbs[number->count++] = (uint32_t)carry;
}

/* By a power of 2, 5 or 10; by nothing if that is below 1. */
static void scale(big *number, uint32_t base, int32_t power) {
  while (power > 0) {
    uint32_t factor = 1;
    for (; power > 0 && factor <= UINT32_MAX / 10; power--) factor *= base;
    multiply(number, factor, 0);
  }
}

static big big_of(uint32_t *limbs, uint64_t value) {
  big number = {limbs, 0};
  for (; value != 0; value >>= 32) limbs[number.count++] = (uint32_t)value;
  return number;
}

static uint32_t limb(const big *number, size_t index) {
  return index < number->count ? number->limbs[index] : 0;
}

/* The sign of one + times * other - bound. */
static int compare(const big *one, uint32_t times, const big *other, const big *bound) {
  size_t count = one->count > bound->count ? one->count : bound->count;
  if (other->count > count) count = other->count;
  uint64_t carry = 0;
  int order = 0;
  for (size_t index = 0; index < count; index++, carry >>= 32) {
    carry += limb(one, index) + (uint64_t)times * limb(other, index);
    if ((uint32_t)carry != limb(bound, index))
      order = (uint32_t)carry < limb(bound, index) ? -1 : 1;
  }
  return carry != 0 ? 1 : order;
}

/* Unless the result would be negative. */
static bool subtract(big *number, const big *other) {
  if (compare(number, 0, number, other) < 0) return false;
  uint32_t borrow = 0;
  for (size_t index = 0; index < number->count; index++) {
    uint64_t difference = (uint64_t)number->limbs[index] - limb(other, index) - borrow;
    number->limbs[index] = (uint32_t)difference;
    borrow = (uint32_t)(difference >> 63);
  }
  while (number->count > 0 && number->limbs[number->count - 1] == 0) number->count--;
  return true;
}

static int32_t bit_count(uint64_t value) {
  int32_t count = 0;
  for (int32_t step = 32; step > 0; step /= 2) {
    if (value >> step == 0) continue;
    value >>= step;
    count += step;
  }
  return count + (int32_t)value;
}

static int32_t big_bit_count(const big *number) {
  return 32 * ((int32_t)number->count - 1) + bit_count(limb(number, number->count - 1));
}

static uint8_t next_digit(const uint8_t **place) {
  if (**place == '.') ++*place;
  return (uint8_t)(*(*place)++ - '0');
}

bool wj_decimal_to_whole(const wj_decimal *number, uint64_t *magnitude) {
  const uint8_t *place = number->digits;
  bool fits = number->exponent >= 0;
  *magnitude = number->count <= 19 ? number->significand : 0;
  for (size_t index = 0; fits && number->count > 19 && index < number->count; index++) {
    fits = wj_append_digit(magnitude, 10, next_digit(&place));
  }
  for (int32_t power = 0; fits && power < number->exponent; power++) {
    fits = wj_append_digit(magnitude, 10, 0);
  }
  return fits;
}

bool wj_same_decimal(const wj_decimal *one, const wj_decimal *other) {
  const uint8_t *left = one->digits, *right = other->digits;
  bool is_same = one->count == other->count && one->exponent == other->exponent &&
                 (one->count == 0 || one->is_negative == other->is_negative);
  for (size_t index = 0; is_same && index < one->count; index++) {
    is_same = next_digit(&left) == next_digit(&right);
  }
  return is_same;
}

static uint64_t round_long(const wj_decimal *number, unsigned width) {
  uint32_t numerator_limbs[READING_LIMBS], denominator_limbs[READING_LIMBS];
  big numerator = big_of(numerator_limbs, 0), denominator = big_of(denominator_limbs, 1);
  const uint8_t *place = number->digits;
  size_t kept = number->count <= MOST_DIGITS ? number->count : MOST_DIGITS + 1;
  for (size_t index = 0; index < kept; index++) {
    multiply(&numerator, 10, index < MOST_DIGITS ? next_digit(&place) : 1);
  }
  int32_t power = number->exponent + (int32_t)(number->count - kept);
  scale(&numerator, 5, power);
  scale(&denominator, 5, -power);
  int32_t lead = big_bit_count(&numerator) - big_bit_count(&denominator);
  scale(&numerator, 2, -lead);
  scale(&denominator, 2, lead);
  wj_binary_number result = {0, power + lead - 59, number->is_negative};
  for (unsigned bit = 0; bit < 60; bit++) {
    result.significand = result.significand << 1 | subtract(&numerator, &denominator);
    multiply(&numerator, 2, 0);
  }
  return wj_pack_float(result, numerator.count > 0, width);
}

uint64_t wj_decimal_to_float(const wj_decimal *number, unsigned width) {
  wj_binary_number result = {number->significand, 0, number->is_negative};
  int64_t leading_power = (int64_t)number->count + number->exponent;
  if (number->count == 0 || leading_power < -330 || leading_power > 310) {
    result.significand = number->count > 0;
    result.exponent = leading_power < 0 ? -2000 : 2000;
    return wj_pack_float(result, false, width);
  }
  uint64_t whole;
  if (number->count > 19 || number->exponent < -26) return round_long(number, width);
  if (number->exponent >= 0) {
    if (!wj_decimal_to_whole(number, &whole)) return round_long(number, width);
    result.significand = whole;
    return wj_pack_float(result, false, width);
  }
  /* Long division by a power of five, as many bits at a time as a word has room for. */
  uint64_t divisor = 1;
  for (int32_t power = number->exponent; power < 0; power++) divisor *= 5;
  int32_t room = 64 - bit_count(divisor), shift = 64 - bit_count(number->significand);
  uint64_t rest = number->significand << shift;
  result.significand = 0;
  result.exponent = number->exponent - shift;
  for (int32_t missing = 56 - room;; missing -= shift) {
    result.significand += rest / divisor;
    rest %= divisor;
    if (missing <= 0) return wj_pack_float(result, rest != 0, width);
    shift = missing < room ? missing : room;
    result.significand <<= shift;
    rest <<= shift;
    result.exponent -= shift;
  }
}

/* By Steele and White: digits come until the rest lies within the gap to a neighbouring float. */
wj_decimal wj_shortest(uint64_t bits, unsigned width, uint8_t digits[WJ_MOST_FLOAT_DIGITS]) {
  wj_binary_number number = wj_unpack_float(bits, width);
  wj_decimal result = {digits, 0, 0, 0, number.is_negative};
  if (number.significand == 0) return result;
  /* Just below a power of two, the floats lie twice as close. */
  uint32_t above = wj_unpack_float(bits - 1, width).exponent < number.exponent ? 2 : 1;
  int least = (number.significand & 1) == 0 ? 0 : 1;
  uint32_t rest_limbs[WRITING_LIMBS], unit_limbs[WRITING_LIMBS], gap_limbs[WRITING_LIMBS];
  big rest = big_of(rest_limbs, number.significand * 2 * above);
  big unit = big_of(unit_limbs, 2 * above), gap = big_of(gap_limbs, 1);
  scale(&rest, 2, number.exponent);
  scale(&gap, 2, number.exponent);
  scale(&unit, 2, -number.exponent);
  /* The factor is about the logarithm of 2. The guess is never too high. */
  result.exponent = (bit_count(number.significand) + number.exponent) * 1233 / 4096 - 2;
  scale(&unit, 10, result.exponent);
  scale(&rest, 10, -result.exponent);
  scale(&gap, 10, -result.exponent);
  for (; compare(&rest, above, &gap, &unit) >= least; result.exponent++) multiply(&unit, 10, 0);
  for (bool is_low = false, is_high = false; !is_low && !is_high; result.exponent--) {
    uint8_t digit = '0';
    multiply(&rest, 10, 0);
    multiply(&gap, 10, 0);
    while (subtract(&rest, &unit)) digit++;
    is_low = compare(&gap, 0, &gap, &rest) >= least;
    is_high = compare(&rest, above, &gap, &unit) >= least;
    if (is_high && (!is_low || compare(&rest, 1, &rest, &unit) >= 1 - digit % 2)) digit++;
    digits[result.count++] = digit;
  }
  return result;
}
