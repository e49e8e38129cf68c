/* Signs, codes and arithmetic that can fail. */
#ifndef WJ_INTEGERS_H
#define WJ_INTEGERS_H

#include "wj_cursor.h"

/* An integer that has no value after an overflow, a division by zero or an absent operand. */
typedef struct wj_checked {
  int64_t value;
  bool is_known;
} wj_checked;

/* An integer of any type. Zero may have a sign. */
typedef struct wj_whole {
  uint64_t magnitude;
  bool is_negative;
} wj_whole;

WJ_INLINE uint64_t wj_mask(unsigned width) {
  return width >= 64 ? UINT64_MAX : ((uint64_t)1 << width) - 1;
}

/* These two take the lowest bits as two's complement. */
WJ_INLINE int32_t wj_signed(uint32_t bits, unsigned width) {
  if (width == 8) return (int8_t)bits;
  if (width == 16) return (int16_t)bits;
  uint32_t sign = (uint32_t)1 << (width - 1);
  return (int32_t)(((bits & (sign | (sign - 1))) ^ sign) - sign);
}

static inline int64_t wj_signed64(uint64_t bits, unsigned width) {
  uint64_t sign = (uint64_t)1 << (width - 1);
  return (int64_t)(((bits & wj_mask(width)) ^ sign) - sign);
}

static inline wj_whole wj_whole_of(int64_t value) {
  return (wj_whole){value < 0 ? 0 - (uint64_t)value : (uint64_t)value, value < 0};
}

static inline uint64_t wj_zigzag(int64_t value) {
  return (uint64_t)value << 1 ^ (value < 0 ? UINT64_MAX : 0);
}

static inline int64_t wj_from_zigzag(uint64_t bits) {
  return (int64_t)(bits >> 1 ^ (0 - (bits & 1)));
}

/* `bits` were read as if they were two's complement. */
static inline int64_t wj_from_sign_magnitude(int64_t bits, unsigned width) {
  return bits < 0 ? -(int64_t)((uint64_t)bits & wj_mask(width - 1)) : bits;
}

static inline uint64_t wj_sign_magnitude(int64_t value, unsigned width) {
  return wj_whole_of(value).magnitude | (uint64_t)(value < 0) << (width - 1);
}

/* Its two's complement, if a type of so many bits holds it. */
uint64_t wj_fit(wj_cursor *in, wj_whole number, unsigned width, bool is_signed, size_t offset);

uint64_t wj_from_bcd(wj_cursor *in, uint64_t bits, size_t offset);
uint64_t wj_bcd(uint64_t value);

WJ_INLINE wj_checked wj_known(int64_t value) { return (wj_checked){value, true}; }
WJ_INLINE wj_checked wj_unknown(void) { return (wj_checked){0, false}; }

static inline wj_checked wj_known_unsigned(uint64_t value) {
  return value <= INT64_MAX ? wj_known((int64_t)value) : wj_unknown();
}

/* The symbol is one of + - * / % &. */
wj_checked wj_calculate(wj_checked left, char symbol, wj_checked right);
/* (value * multiplier + addend) / divisor, unless that leaves a remainder. */
wj_checked wj_rescale(wj_checked value, int64_t multiplier, int64_t addend, int64_t divisor);

wj_medical_float wj_from_medical(uint32_t bits, unsigned width);
uint32_t wj_medical(wj_cursor *out, wj_medical_float value, unsigned width);

#endif
