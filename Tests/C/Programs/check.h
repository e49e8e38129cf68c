/* A program prints each check that fails, and then how many it made. */
#include <stdio.h>
#include <string.h>

#include "Caller.wire.h"

static int checks;

#define CHECK(fact) (checks++, (fact) ? 0 : printf("line %d: %s\n", __LINE__, #fact))
/* The pointer and the size of a string literal. */
#define BYTES(literal) (const uint8_t *)literal, sizeof(literal) - 1

static int finish(void) { return printf("%d checks\n", checks) < 0; }
