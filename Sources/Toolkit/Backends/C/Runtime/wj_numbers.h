/* The numbers of CBOR and protobuf, where an integer may stand for a float and a float for an
 * integer. */
#ifndef WJ_NUMBERS_H
#define WJ_NUMBERS_H

#include "wj_floats.h"
#include "wj_scan.h"

typedef struct wj_number {
  /* That of a float, or 0 for an integer. */
  unsigned width;
  /* A float's bits; or an integer, less one if it is negative, as in CBOR. */
  uint64_t bits;
  bool is_negative;
  size_t offset;
} wj_number;

wj_whole wj_number_to_whole(wj_cursor *in, wj_number number);
uint64_t wj_number_to_float(wj_cursor *in, wj_number number, unsigned width);
bool wj_number_is(wj_number number, const wj_constant *constant);

#endif
