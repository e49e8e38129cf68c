/* UTF-8, digits and patterns. */
#ifndef WJ_TEXT_H
#define WJ_TEXT_H

#include "wj_cursor.h"

/* A regular expression as a table. */
typedef struct wj_pattern {
  /* The column for each ASCII character, and last the one for all others. */
  const uint8_t *columns;
  /* For each state: 1 if it accepts, then the next state for each column. */
  const uint16_t *rows;
  uint8_t row_length;
} wj_pattern;

/* The length of the sequence at the start, whose first byte is past ASCII; 0 if it is malformed.
 * One that is right as far as the bytes go gets its full length. */
size_t wj_utf8_length(const uint8_t *bytes, size_t size);
/* The offset of the first malformed sequence, or WJ_NONE. */
size_t wj_utf8_fault(wj_bytes bytes);

/* The row after a byte. A character counts once, at its first. */
static inline const uint16_t *wj_follow(const wj_pattern *pattern, const uint16_t *row,
                                        uint8_t byte) {
  if ((byte & 0xC0) == 0x80) return row;
  size_t state = row[1 + pattern->columns[byte < 128 ? byte : 128]];
  return pattern->rows + state * pattern->row_length;
}

bool wj_matches(const wj_pattern *pattern, wj_text text);

static inline void wj_verify_text(wj_cursor *cursor, const wj_pattern *pattern, wj_text text,
                                  size_t offset) {
  if (!wj_matches(pattern, text)) wj_fail_at(cursor, WJ_INVALID_FORMAT, offset);
}

static inline bool wj_same_text(wj_text one, wj_text other) {
  return wj_same_bytes(wj_utf8(one), wj_utf8(other));
}

WJ_INLINE bool wj_is_digit(uint8_t byte) { return byte >= '0' && byte <= '9'; }
WJ_INLINE bool wj_is_letter(uint8_t byte) { return (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z'; }
WJ_INLINE uint8_t wj_lower(uint8_t byte) {
  return wj_is_letter(byte) ? (uint8_t)(byte | 0x20) : byte;
}

WJ_INLINE bool wj_is_space(uint8_t byte) {
  return byte == ' ' || byte == '\n' || byte == '\r' || byte == '\t';
}

/* 16 for what is no hex digit. */
uint8_t wj_hex_value(uint8_t byte);
uint8_t wj_hex_digit(unsigned value, bool is_upper_case);

/* Divides by at most 65,536 and returns the remainder. Small processors lack 64-bit division. */
uint32_t wj_divide(uint64_t *value, uint32_t divisor);
/* Appends a digit in base 10 or 16, unless that overflows. */
bool wj_append_digit(uint64_t *value, unsigned radix, unsigned digit);

#define WJ_MOST_DIGITS 20
/* Returns how many it wrote. */
size_t wj_spell_digits(uint8_t digits[WJ_MOST_DIGITS], uint64_t value);

#endif
