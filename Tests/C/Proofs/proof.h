/* What all proofs start from. CBMC gives any value to a variable that is not initialized. */
#include <stdlib.h>

#include "wirejig.h"

/* Any bytes, at most SIZE of them, in an object of just their size. */
static uint8_t *any_bytes(size_t *size) {
  size_t count;
  __CPROVER_assume(count <= SIZE);
  uint8_t *bytes = malloc(count);
  __CPROVER_assume(bytes != NULL);
  *size = count;
  return bytes;
}
