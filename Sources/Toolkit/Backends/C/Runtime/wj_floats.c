#include "wj_floats.h"

#include "wj_read.h"

static unsigned fraction_bits(unsigned width) { return width == 64 ? 52 : width == 32 ? 23 : 10; }

/* The exponent of the last place of the smallest numbers. */
static int32_t lowest_place(unsigned width) {
  return width == 64 ? -1074 : width == 32 ? -149 : -24;
}

static uint64_t infinity(unsigned width) {
  return wj_mask(width - 1) ^ wj_mask(fraction_bits(width));
}
static uint64_t without_sign(uint64_t bits, unsigned width) { return bits & wj_mask(width - 1); }

bool wj_is_finite(uint64_t bits, unsigned width) {
  return without_sign(bits, width) < infinity(width);
}

bool wj_is_nan(uint64_t bits, unsigned width) {
  return without_sign(bits, width) > infinity(width);
}

bool wj_starts_with_nan(wj_bytes bytes, size_t count, wj_order order) {
  return bytes.size >= count &&
         wj_is_nan(wj_join((wj_bytes){bytes.data, count}, order), 8 * (unsigned)count);
}

static int64_t rank(uint64_t bits, unsigned width) {
  int64_t magnitude = (int64_t)without_sign(bits, width);
  return bits >> (width - 1) ? -magnitude : magnitude;
}

bool wj_float_within(uint64_t bits, unsigned width, uint64_t least, uint64_t most) {
  return rank(bits, width) >= rank(least, width) && rank(bits, width) <= rank(most, width);
}

uint64_t wj_pack_float(wj_binary_number number, bool has_more, unsigned width) {
  uint64_t sign = (uint64_t)number.is_negative << (width - 1), bits = number.significand;
  if (bits == 0) return sign;
  for (unsigned step = 32; step > 0; step /= 2) {
    if (bits >> (64 - step) != 0) continue;
    bits <<= step;
    number.exponent -= (int32_t)step;
  }
  int32_t dropped = 63 - (int32_t)fraction_bits(width);
  int32_t level = number.exponent + dropped - lowest_place(width);
  if (level < 0) {
    dropped -= level;
    level = 0;
  }
  if (dropped > 64) return sign;
  if ((uint64_t)level >= infinity(width) >> fraction_bits(width)) return sign | infinity(width);
  uint64_t kept = bits >> 1 >> (dropped - 1), rest = bits << (64 - dropped),
           half = (uint64_t)1 << 63;
  if (rest > half || (rest == half && (has_more || (kept & 1) == 1))) kept++;
  /* The leading bit, and any carry, raise the exponent. */
  bits = ((uint64_t)level << fraction_bits(width)) + kept;
  return sign | (bits < infinity(width) ? bits : infinity(width));
}

wj_binary_number wj_unpack_float(uint64_t bits, unsigned width) {
  int32_t level = (int32_t)(without_sign(bits, width) >> fraction_bits(width));
  wj_binary_number number = {bits & wj_mask(fraction_bits(width)), lowest_place(width),
                             bits >> (width - 1) != 0};
  if (level > 0) {
    number.significand |= (uint64_t)1 << fraction_bits(width);
    number.exponent += level - 1;
  }
  return number;
}

uint64_t wj_resize_float(uint64_t bits, unsigned from, unsigned to) {
  if (wj_is_finite(bits, from)) return wj_pack_float(wj_unpack_float(bits, from), false, to);
  if (wj_is_nan(bits, from)) return infinity(to) | (uint64_t)1 << (fraction_bits(to) - 1);
  return bits >> (from - 1) << (to - 1) | infinity(to);
}
