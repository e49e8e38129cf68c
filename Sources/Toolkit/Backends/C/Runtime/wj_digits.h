/* An integer that is written out in decimal or hex digits. With places, it counts steps of the
 * last. */
#ifndef WJ_DIGITS_H
#define WJ_DIGITS_H

#include "wj_integers.h"

typedef struct wj_digits {
  uint8_t radix;
  bool is_upper_case, is_sign_written;
  /* The fewest digits that are written before the point. */
  size_t whole;
  /* The fewest that are written after it, and the most that count. */
  uint8_t least_places, most_places;
  /* The bytes that it always takes, or 0. */
  size_t size;
} wj_digits;

/* The width and the sign are those of the type that is to hold it. */
uint64_t wj_get_digits(wj_cursor *in, const wj_digits *format, unsigned width, bool is_signed);
void wj_put_digits(wj_cursor *out, const wj_digits *format, wj_whole number);

/* It takes the place of some zeros. Returns how many bytes it inserted. */
size_t wj_patch_digits(wj_cursor *out, const wj_digits *format, wj_whole number, size_t offset,
                       size_t zeros);

#endif
