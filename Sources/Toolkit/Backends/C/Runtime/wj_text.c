#include "wj_text.h"

/* By table 3-7 of the Unicode Standard. */
size_t wj_utf8_length(const uint8_t *bytes, size_t size) {
  uint8_t lead = bytes[0];
  if (lead < 0xC2 || lead > 0xF4) return 0;
  size_t length = lead < 0xE0 ? 2 : lead < 0xF0 ? 3 : 4;
  uint8_t least = lead == 0xE0 ? 0xA0 : lead == 0xF0 ? 0x90 : 0x80;
  uint8_t most = lead == 0xED ? 0x9F : lead == 0xF4 ? 0x8F : 0xBF;
  for (size_t index = 1; index < length && index < size; index++) {
    if (bytes[index] < least || bytes[index] > most) return 0;
    least = 0x80;
    most = 0xBF;
  }
  return length;
}

size_t wj_utf8_fault(wj_bytes bytes) {
  for (size_t offset = 0; offset < bytes.size;) {
    size_t left = bytes.size - offset;
    size_t length = bytes.data[offset] < 0x80 ? 1 : wj_utf8_length(bytes.data + offset, left);
    if (length == 0 || length > left) return offset;
    offset += length;
  }
  return WJ_NONE;
}

bool wj_matches(const wj_pattern *pattern, wj_text text) {
  const uint16_t *row = pattern->rows;
  for (size_t index = 0; index < text.size; index++) {
    row = wj_follow(pattern, row, (uint8_t)text.data[index]);
  }
  return row[0] == 1;
}

uint8_t wj_hex_value(uint8_t byte) {
  if (wj_is_digit(byte)) return (uint8_t)(byte - '0');
  byte = wj_lower(byte);
  return byte >= 'a' && byte <= 'f' ? (uint8_t)(byte - 'a' + 10) : 16;
}

uint8_t wj_hex_digit(unsigned value, bool is_upper_case) {
  return (uint8_t)(value + (value < 10 ? 0x30u : is_upper_case ? 0x41u - 10 : 0x61u - 10));
}

uint32_t wj_divide(uint64_t *value, uint32_t divisor) {
  uint32_t high = (uint32_t)(*value >> 32), low = (uint32_t)*value;
  uint32_t middle = high % divisor << 16 | low >> 16;
  low = middle % divisor << 16 | (low & 0xFFFFu);
  *value = (uint64_t)(high / divisor) << 32 | middle / divisor << 16 | low / divisor;
  return low % divisor;
}

bool wj_append_digit(uint64_t *value, unsigned radix, unsigned digit) {
  if (*value > (radix == 10 ? UINT64_MAX / 10 : UINT64_MAX / 16)) return false;
  uint64_t shifted = *value * radix;
  *value = shifted + digit;
  return *value >= shifted;
}

size_t wj_spell_digits(uint8_t digits[WJ_MOST_DIGITS], uint64_t value) {
  size_t first = WJ_MOST_DIGITS;
  do {
    digits[--first] = (uint8_t)('0' + wj_divide(&value, 10));
  } while (value > 0);
  memmove(digits, digits + first, WJ_MOST_DIGITS - first);
  return WJ_MOST_DIGITS - first;
}
