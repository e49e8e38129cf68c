/* Reading binary formats. */
#ifndef WJ_READ_H
#define WJ_READ_H

#include "wj_cursor.h"

/* How far a reader could go before it was confined. */
typedef struct wj_limit {
  size_t end;
  bool is_measured;
} wj_limit;

WJ_INLINE bool wj_lack(wj_cursor *in) {
  wj_stop(in, WJ_TRUNCATED + (unsigned)in->is_measured);
  return false;
}

WJ_INLINE bool wj_require(wj_cursor *in, size_t count) {
  return count <= wj_remaining(in) || wj_lack(in);
}

/* Integers of 1 to 4 bytes. No object is so large that those could overflow its size. */
WJ_HOT uint32_t wj_get_le(wj_cursor *in, size_t count) {
  size_t start = in->offset, end = start + count;
  if (end > in->end) return wj_lack(in);
  uint32_t value = 0;
  in->offset = end;
  WJ_UNROLL
  do {
    value = value << 8 | in->data.in[--end];
  } while (end != start);
  return value;
}

WJ_HOT uint32_t wj_get_be(wj_cursor *in, size_t count) {
  size_t start = in->offset, end = start + count;
  if (end > in->end) return wj_lack(in);
  uint32_t value = 0;
  in->offset = end;
  WJ_UNROLL
  do {
    value = value << 8 | in->data.in[start];
  } while (++start != end);
  return value;
}

static inline uint32_t wj_get_u8(wj_cursor *in) {
  uint32_t value = wj_get_le(in, 1);
  WJ_ASSUME(value <= UINT8_MAX);
  return value;
}

static inline uint32_t wj_get_u16le(wj_cursor *in) { return wj_get_le(in, 2); }
static inline uint32_t wj_get_u16be(wj_cursor *in) { return wj_get_be(in, 2); }
static inline uint32_t wj_get_u32le(wj_cursor *in) { return wj_get_le(in, 4); }
static inline uint32_t wj_get_u32be(wj_cursor *in) { return wj_get_be(in, 4); }

/* Integers of up to 8 bytes. */
uint64_t wj_join(wj_bytes bytes, wj_order order);
uint64_t wj_get_long(wj_cursor *in, size_t count, wj_order order);
uint64_t wj_get_varint(wj_cursor *in, unsigned width, wj_order order, bool is_minimal);

wj_bytes wj_get_bytes(wj_cursor *in, size_t count);
wj_text wj_get_text(wj_cursor *in);
wj_uuid wj_get_uuid(wj_cursor *in, wj_order order);
wj_address wj_get_address(wj_cursor *in, wj_order order);

static inline wj_bytes wj_get_rest(wj_cursor *in) { return wj_get_bytes(in, wj_remaining(in)); }

static inline void wj_skip(wj_cursor *in, size_t count) {
  if (wj_require(in, count)) in->offset += count;
}

static inline uint8_t wj_peek(wj_cursor *in) {
  return wj_require(in, 1) ? in->data.in[in->offset] : 0;
}

/* Whether that byte is next, or nothing is. */
static inline bool wj_is_before(const wj_cursor *in, uint8_t byte) {
  return wj_remaining(in) == 0 || in->data.in[in->offset] == byte;
}

void wj_skip_filler(wj_cursor *in, uint8_t filler);
void wj_skip_padding(wj_cursor *in, size_t size, size_t start);
void wj_skip_alignment(wj_cursor *in, size_t unit, size_t start);
void wj_expect(wj_cursor *in, wj_bytes constant);

WJ_INLINE void wj_expect_end(wj_cursor *in) {
  if (in->offset != in->end) wj_fail(in, (wj_code)(WJ_TRAILING_BYTES - in->is_measured));
}

/* Each of these confines the reader until wj_widen. */
wj_limit wj_narrow(wj_cursor *in, size_t count);
wj_limit wj_narrow_from(wj_cursor *in, size_t count, size_t start);
wj_limit wj_narrow_leaving(wj_cursor *in, size_t count);
/* The escape is a byte that hides the one after it, or -1. */
wj_limit wj_narrow_before(wj_cursor *in, wj_bytes terminator, int escape);
wj_limit wj_narrow_up_to(wj_cursor *in, wj_bytes stop);
wj_limit wj_narrow_trimming(wj_cursor *in, uint8_t pad);
void wj_widen(wj_cursor *in, wj_limit outer);

/* Where some bytes first stand among others, or WJ_NONE. */
size_t wj_find(wj_bytes bytes, wj_bytes wanted, int escape);

/* Whether the reader failed for a lack of bytes. */
static inline bool wj_is_cut(const wj_cursor *in) {
  return in->code == WJ_TRUNCATED || in->code == WJ_LENGTH_MISMATCH;
}

#endif
