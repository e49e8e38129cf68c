// Tests on sixteen bytes at once. Swift's own comparisons of vectors compile to loops.
#pragma once

typedef unsigned char WirejigBlock __attribute__((ext_vector_type(16)));
// Bytes beyond ASCII are negative here.
typedef signed char WirejigSigned __attribute__((ext_vector_type(16)));
// What a comparison gives: all ones for each byte that passes.
typedef __typeof__((WirejigBlock)0 == 0) WirejigPassed;

/// How many bytes come before the first that passed, which is 16 if none did.
static inline int wirejig_count_before(WirejigPassed passed) {
#if defined(__SSE2__) && !defined(WIREJIG_PORTABLE)
  typedef char Chars __attribute__((vector_size(16)));
  return __builtin_ctz((unsigned)__builtin_ia32_pmovmskb128((Chars)passed) | 0x10000);
#elif defined(__ARM_NEON) && defined(__AARCH64EL__) && !defined(WIREJIG_PORTABLE)
  // NEON has no mask of bits, but one narrowing shift leaves four bits of each byte.
  typedef unsigned short Pairs __attribute__((ext_vector_type(8)));
  typedef unsigned char Nibbles __attribute__((vector_size(8)));
  unsigned long long mask = (unsigned long long)__builtin_convertvector((Pairs)passed >> 4, Nibbles);
  return mask ? __builtin_ctzll(mask) >> 2 : 16;
#else
  int count = 0;
  while (count < 16 && !passed[count]) count++;
  return count;
#endif
}

/// How many bytes at the start are ASCII that stands for itself in a JSON string.
static inline int wirejig_count_plain_text(WirejigBlock block) {
  WirejigSigned bytes = (WirejigSigned)block;
  return wirejig_count_before((bytes < 0x20) | (bytes == '"') | (bytes == '\\'));
}

/// How many bytes at the start are JSON's white space.
static inline int wirejig_count_space(WirejigBlock block) {
  return wirejig_count_before(~((block == ' ') | (block == '\n') | (block == '\r') | (block == '\t')));
}

/// How many bytes at the start are ASCII above a bound.
static inline int wirejig_count_ascii_above(signed char bound, WirejigBlock block) {
  return wirejig_count_before(~((WirejigSigned)block > bound));
}

/// Whether all bytes of four blocks are ASCII above a bound, which is from 0 to 126.
static inline _Bool wirejig_is_ascii_above(
    signed char bound, WirejigBlock first, WirejigBlock second, WirejigBlock third, WirejigBlock fourth) {
  // A difference that saturates is negative just where the byte is too low, and needs no copy of the bound.
  WirejigSigned least = (WirejigSigned)(signed char)(bound + 1);
  WirejigSigned signs = __builtin_elementwise_sub_sat((WirejigSigned)first, least)
      | __builtin_elementwise_sub_sat((WirejigSigned)second, least)
      | __builtin_elementwise_sub_sat((WirejigSigned)third, least)
      | __builtin_elementwise_sub_sat((WirejigSigned)fourth, least);
  return wirejig_count_before(signs < 0) == 16;
}
