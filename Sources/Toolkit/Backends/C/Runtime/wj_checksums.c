#include "wj_checksums.h"

uint32_t wj_crc(uint32_t state, wj_bytes bytes, uint32_t polynomial) {
  for (size_t index = 0; index < bytes.size; index++) {
    state ^= (uint32_t)bytes.data[index] << 24;
    for (unsigned bit = 0; bit < 8; bit++) state = state << 1 ^ (polynomial & (0 - (state >> 31)));
  }
  return state;
}

uint64_t wj_crc64(uint64_t state, wj_bytes bytes, uint64_t polynomial) {
  for (size_t index = 0; index < bytes.size; index++) {
    state ^= (uint64_t)bytes.data[index] << 56;
    for (unsigned bit = 0; bit < 8; bit++) state = state << 1 ^ (polynomial & (0 - (state >> 63)));
  }
  return state;
}

uint32_t wj_reflected_crc(uint32_t state, wj_bytes bytes, uint32_t polynomial) {
  for (size_t index = 0; index < bytes.size; index++) {
    state ^= bytes.data[index];
    for (unsigned bit = 0; bit < 8; bit++) state = state >> 1 ^ (polynomial & (0 - (state & 1)));
  }
  return state;
}

uint64_t wj_reflected_crc64(uint64_t state, wj_bytes bytes, uint64_t polynomial) {
  for (size_t index = 0; index < bytes.size; index++) {
    state ^= bytes.data[index];
    for (unsigned bit = 0; bit < 8; bit++) state = state >> 1 ^ (polynomial & (0 - (state & 1)));
  }
  return state;
}

uint64_t wj_reflect(uint64_t bits, unsigned width) {
  uint64_t reflected = 0;
  for (; width > 0; width--, bits >>= 1) reflected = reflected << 1 | (bits & 1);
  return reflected;
}

uint64_t wj_sum(uint64_t state, wj_bytes bytes) {
  for (size_t index = 0; index < bytes.size; index++) state += bytes.data[index];
  return state;
}

uint64_t wj_xor(uint64_t state, wj_bytes bytes) {
  for (size_t index = 0; index < bytes.size; index++) state ^= bytes.data[index];
  return state;
}

uint64_t wj_carried_sum(uint64_t state, wj_bytes bytes, unsigned width, unsigned word_size) {
  uint64_t mask = UINT64_MAX >> (64 - width), sum = state & mask;
  bool is_half = state > mask;
  for (size_t index = 0; index < bytes.size; index++) {
    is_half = word_size == 2 && !is_half;
    sum += (uint32_t)bytes.data[index] << (is_half ? 8 : 0);
    sum = (sum & mask) + (sum >> 1 >> (width - 1));
  }
  return sum + (is_half ? mask + 1 : 0);
}

uint64_t wj_fletcher(uint64_t state, wj_bytes bytes, unsigned width, uint64_t modulus) {
  uint64_t high = state >> width / 2, low = state ^ high << width / 2;
  for (size_t index = 0; index < bytes.size; index++) {
    for (low += bytes.data[index]; low >= modulus;) low -= modulus;
    for (high += low; high >= modulus;) high -= modulus;
  }
  return high << width / 2 | low;
}
