/* What one element of a binary list leaves for the next: integers, separators and bits. */
#ifndef WJ_LISTS_H
#define WJ_LISTS_H

#include "wj_integers.h"

typedef struct wj_carried {
  wj_checked cells[4];
  struct wj_carried *outer;
  /* How many bits of a byte the elements have taken. */
  uint8_t bit;
  bool has_element;
  /* The elements are packed structs, so one may start inside a byte. */
  bool is_packed;
  /* The next list goes on from these integers, and leaves its own behind. */
  bool continues;
} wj_carried;

/* For a whole message. */
void wj_begin_carrying(wj_cursor *cursor, wj_carried *carried);
void wj_begin_list(wj_cursor *cursor, wj_carried *carried);
void wj_end_reading_list(wj_cursor *in);
void wj_end_list(wj_cursor *cursor);

static inline wj_checked wj_recall(const wj_cursor *cursor, unsigned cell) {
  return cursor->carried->cells[cell];
}

static inline void wj_carry(wj_cursor *cursor, unsigned cell, int64_t value) {
  cursor->carried->cells[cell] = wj_known(value);
}

static inline void wj_mark_packed(wj_cursor *cursor) { cursor->carried->is_packed = true; }
static inline void wj_mark_continued(wj_cursor *cursor) { cursor->carried->continues = true; }

void wj_expect_separator(wj_cursor *in, wj_bytes separator);
void wj_put_separator(wj_cursor *out, wj_bytes separator);

/* Widths are 1 to 64. A little-endian order fills each byte from its lowest bit. */
bool wj_has_bits(const wj_cursor *in, size_t width);
uint64_t wj_get_bits(wj_cursor *in, size_t width, wj_order order);
int64_t wj_get_signed_bits(wj_cursor *in, size_t width, wj_order order);
void wj_put_bits(wj_cursor *out, uint64_t value, bool is_signed, size_t width, wj_order order);
/* These end a packed struct. */
void wj_end_reading_bits(wj_cursor *in);
void wj_end_writing_bits(wj_cursor *out);

#endif
