/* IEEE 754 numbers of 16, 32 and 64 bits, worked on as integers so that no floating point is
 * linked. */
#ifndef WJ_FLOATS_H
#define WJ_FLOATS_H

#include "wj_integers.h"

/* significand * 2^exponent. */
typedef struct wj_binary_number {
  uint64_t significand;
  int32_t exponent;
  bool is_negative;
} wj_binary_number;

/* The nearest, with ties to even. `has_more` says that the number lies a little further out. */
uint64_t wj_pack_float(wj_binary_number number, bool has_more, unsigned width);
/* It must be finite. */
wj_binary_number wj_unpack_float(uint64_t bits, unsigned width);
uint64_t wj_resize_float(uint64_t bits, unsigned from, unsigned to);

bool wj_is_finite(uint64_t bits, unsigned width);
bool wj_is_nan(uint64_t bits, unsigned width);
bool wj_starts_with_nan(wj_bytes bytes, size_t count, wj_order order);
/* False for NaN. */
bool wj_float_within(uint64_t bits, unsigned width, uint64_t least, uint64_t most);

static inline float wj_f32_of(uint32_t bits) {
  union {
    uint32_t bits;
    float value;
  } both = {bits};
  return both.value;
}

static inline uint32_t wj_f32_bits(float value) {
  union {
    float value;
    uint32_t bits;
  } both = {value};
  return both.bits;
}

static inline wj_f64 wj_f64_of(uint64_t bits) {
  union {
    uint64_t bits;
    wj_f64 value;
  } both = {bits};
  return both.value;
}

static inline uint64_t wj_f64_bits(wj_f64 value) {
  union {
    wj_f64 value;
    uint64_t bits;
  } both = {value};
  return both.bits;
}

/* WJ_F64 initializes one. The two functions are for rules that compare floats with other numbers.
 */
#if DBL_MANT_DIG == 53
#define WJ_F64(number, bits) number
static inline double wj_double(wj_f64 value) { return value; }
static inline wj_f64 wj_from_double(double value) { return value; }
#else
#define WJ_F64(number, bits) \
  { bits }
static inline double wj_double(wj_f64 value) {
  return wj_f32_of((uint32_t)wj_resize_float(value.bits, 64, 32));
}
static inline wj_f64 wj_from_double(double value) {
  return wj_f64_of(wj_resize_float(wj_f32_bits((float)value), 32, 64));
}
#endif

/* For a field that is scaled in one version or branch, and a float in another. */
static inline int64_t wj_nearest_step(wj_cursor *out, double value, double multiplier,
                                      double addend, double divisor) {
  double steps = (value * divisor - addend) / multiplier;
  if (!(steps > -0x1p53 && steps < 0x1p53)) return wj_fail(out, WJ_OUT_OF_RANGE);
  int64_t raw = (int64_t)(steps < 0 ? steps - 0.5 : steps + 0.5);
  if (((double)raw * multiplier + addend) / divisor != value) wj_fail(out, WJ_INEXACT_VALUE);
  return raw;
}

#endif
