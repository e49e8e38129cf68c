/* Between decimal numbers and floats, exactly, in integer arithmetic. */
#ifndef WJ_DECIMALS_H
#define WJ_DECIMALS_H

#include "wj_floats.h"

/* digits * 10^exponent. */
typedef struct wj_decimal {
  /* The first digit that is no zero. A point may stand among those after it. */
  const uint8_t *digits;
  /* Up to the last that is no zero. */
  size_t count;
  int32_t exponent;
  /* The digits as a number, if there are at most 19. */
  uint64_t significand;
  bool is_negative;
} wj_decimal;

/* False if it has a fraction or is too large. */
bool wj_decimal_to_whole(const wj_decimal *number, uint64_t *magnitude);
bool wj_same_decimal(const wj_decimal *one, const wj_decimal *other);
/* The nearest float of 32 or 64 bits. */
uint64_t wj_decimal_to_float(const wj_decimal *number, unsigned width);

#define WJ_MOST_FLOAT_DIGITS 17
/* The fewest digits that read back as a finite float, which go into `digits`. */
wj_decimal wj_shortest(uint64_t bits, unsigned width, uint8_t digits[WJ_MOST_FLOAT_DIGITS]);

#endif
