/* Each takes some bytes into a state, and returns the next. */
#ifndef WJ_CHECKSUMS_H
#define WJ_CHECKSUMS_H

#include "wj_cursor.h"

/* The register and the polynomial sit at the top of the word. */
uint32_t wj_crc(uint32_t state, wj_bytes bytes, uint32_t polynomial);
uint64_t wj_crc64(uint64_t state, wj_bytes bytes, uint64_t polynomial);
/* Both are reflected, and sit at the bottom. */
uint32_t wj_reflected_crc(uint32_t state, wj_bytes bytes, uint32_t polynomial);
uint64_t wj_reflected_crc64(uint64_t state, wj_bytes bytes, uint64_t polynomial);
uint64_t wj_reflect(uint64_t bits, unsigned width);

uint64_t wj_sum(uint64_t state, wj_bytes bytes);
uint64_t wj_xor(uint64_t state, wj_bytes bytes);
/* The bit above the sum tells that half a word has been taken. */
uint64_t wj_carried_sum(uint64_t state, wj_bytes bytes, unsigned width, unsigned word_size);
uint64_t wj_fletcher(uint64_t state, wj_bytes bytes, unsigned width, uint64_t modulus);

#endif
