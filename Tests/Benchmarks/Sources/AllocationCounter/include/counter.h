#include <stddef.h>

/// How many blocks this thread has been given so far.
size_t allocation_count(void);
