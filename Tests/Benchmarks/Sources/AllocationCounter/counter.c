// Stands in for glibc's allocation functions, counts, and hands on to them.
#include "counter.h"

#include <errno.h>

void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *block, size_t size);
void *__libc_memalign(size_t alignment, size_t size);

static __thread size_t allocations;

size_t allocation_count(void) { return allocations; }

void *malloc(size_t size) { return allocations++, __libc_malloc(size); }

void *calloc(size_t count, size_t size) { return allocations++, __libc_calloc(count, size); }

void *realloc(void *block, size_t size) { return allocations++, __libc_realloc(block, size); }

void *aligned_alloc(size_t alignment, size_t size) {
  return allocations++, __libc_memalign(alignment, size);
}

int posix_memalign(void **block, size_t alignment, size_t size) {
  *block = aligned_alloc(alignment, size);
  return *block ? 0 : ENOMEM;
}
