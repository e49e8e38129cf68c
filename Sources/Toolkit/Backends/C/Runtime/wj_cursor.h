/* The place of a reader or writer, and what became of it.
 *
 * A cursor keeps its first fault, and from then on has no bytes left. So a primitive needs no
 * test after it: one that fails gives zeros, and those that follow do nothing. */
#ifndef WJ_CURSOR_H
#define WJ_CURSOR_H

#include <string.h>

#include "wirejig.h"

/* Lower limits save stack, and refuse messages that the spec allows. */
#ifndef WJ_MAX_DEPTH
#define WJ_MAX_DEPTH 128
#endif
#ifndef WJ_MAX_NESTING
#define WJ_MAX_NESTING 32
#endif

/* WJ_HOT is for what a fast build should inline, and a small one share. */
#if !defined(__GNUC__)
#define WJ_INLINE static inline
#define WJ_HOT static inline
#elif defined(__OPTIMIZE_SIZE__)
#define WJ_INLINE static inline __attribute__((always_inline, unused))
#define WJ_HOT static __attribute__((noinline, unused))
#else
#define WJ_INLINE static inline __attribute__((always_inline, unused))
#define WJ_HOT WJ_INLINE
#endif

/* A fast build takes shortcuts that cost flash. It makes one function of a small message. */
#if defined(__OPTIMIZE__) && !defined(__OPTIMIZE_SIZE__)
#define WJ_IS_FAST 1
#define WJ_WHOLE __attribute__((flatten))
#else
#define WJ_IS_FAST 0
#define WJ_WHOLE
#endif

#if WJ_IS_FAST && __GNUC__ >= 8
#define WJ_UNROLL _Pragma("GCC unroll 4")
#else
#define WJ_UNROLL
#endif

#ifdef __GNUC__
#define WJ_ASSUME(fact) ((fact) ? (void)0 : __builtin_unreachable())
#else
#define WJ_ASSUME(fact) ((void)0)
#endif

#define WJ_NONE SIZE_MAX

typedef enum wj_order { WJ_LITTLE, WJ_BIG } wj_order;

typedef struct wj_cursor {
  union {
    const uint8_t *in;
    uint8_t *out;
  } data;
  /* 0 <= offset <= end. */
  size_t offset, end;
  uint8_t code;
  /* A length set the end, so more input cannot mend a read that crosses it. */
  bool is_measured;
  /* The open levels of JSON, and of binary types inside themselves. */
  uint8_t depth, nesting;
  wj_report *report;
  /* Only the messages that need them set these. */
  struct wj_storage *storage;
  struct wj_carried *carried;
  const struct wj_syntax *syntax;
  union {
    struct wj_occurrence *in;
    const struct wj_field *out;
  } protobuf;
} wj_cursor;

#ifdef WJ_FIELD_NAMES
#define WJ_FIELD(cursor, name) wj_name_field(cursor, name)
static inline void wj_name_field(wj_cursor *cursor, const char *name) {
  if (cursor->code == WJ_OK && cursor->report != NULL) cursor->report->field = name;
}
#else
#define WJ_FIELD(cursor, name) ((void)0)
#endif

WJ_INLINE bool wj_ok(const wj_cursor *cursor) { return cursor->code == WJ_OK; }
WJ_INLINE size_t wj_offset(const wj_cursor *cursor) { return cursor->offset; }
WJ_INLINE size_t wj_remaining(const wj_cursor *cursor) { return cursor->end - cursor->offset; }

WJ_HOT void wj_open(wj_cursor *cursor, const uint8_t *data, size_t size, wj_report *report) {
  cursor->data.in = data;
  cursor->offset = 0;
  cursor->end = size;
  cursor->code = WJ_OK;
  cursor->is_measured = false;
  cursor->depth = 0;
  cursor->nesting = 0;
  cursor->report = report;
}

/* The code and the distance share an argument, which saves each check an instruction. */
WJ_HOT void wj_stop(wj_cursor *cursor, unsigned fault) {
  if (!wj_ok(cursor)) return;
  cursor->code = (uint8_t)(fault & 31u);
  cursor->offset -= fault >> 5;
  cursor->end = cursor->offset;
}

/* These three return false. This one is for a fault in the last bytes, up to 512 of them. */
WJ_INLINE bool wj_refuse(wj_cursor *in, wj_code code, unsigned back) {
  wj_stop(in, (unsigned)code | back << 5);
  return false;
}

WJ_INLINE bool wj_fail(wj_cursor *cursor, wj_code code) { return wj_refuse(cursor, code, 0); }

static inline bool wj_fail_at(wj_cursor *in, wj_code code, size_t offset) {
  if (wj_ok(in)) in->offset = offset;
  return wj_fail(in, code);
}

/* Ends a call. `leftover` is what it means if bytes are left, which they never are after a fault.
 */
WJ_HOT wj_code wj_finish(wj_code leftover, const wj_cursor *cursor) {
  wj_code code = cursor->offset == cursor->end ? (wj_code)cursor->code : leftover;
  wj_report *report = cursor->report;
  if (report != NULL) report->size = report->offset = cursor->offset;
#ifdef WJ_FIELD_NAMES
  if (report != NULL && code == WJ_OK) report->field = NULL;
#endif
  return code;
}

/* The bytes between two offsets, as far as they lie inside. */
static inline wj_bytes wj_between(const wj_cursor *cursor, size_t start, size_t end) {
  if (end > cursor->end) end = cursor->end;
  return start < end ? (wj_bytes){cursor->data.in + start, end - start} : (wj_bytes){NULL, 0};
}

static inline wj_bytes wj_since(const wj_cursor *cursor, size_t start) {
  return wj_between(cursor, start, cursor->offset);
}

static inline wj_bytes wj_ahead(const wj_cursor *in) { return wj_between(in, in->offset, in->end); }

/* The byte at an offset, or zero past the end. */
static inline uint8_t wj_byte_at(const wj_cursor *cursor, size_t offset) {
  return offset < cursor->end ? cursor->data.in[offset] : 0;
}

#define WJ_BYTES(literal) ((wj_bytes){(const uint8_t *)"" literal, sizeof(literal) - 1})

static inline wj_any wj_any_of(wj_bytes bytes, wj_format format) {
  return (wj_any){bytes.data, bytes.size, format};
}

WJ_INLINE wj_bytes wj_utf8(wj_text text) {
  return (wj_bytes){(const uint8_t *)text.data, text.size};
}

WJ_INLINE wj_text wj_as_text(wj_bytes bytes) {
  return (wj_text){(const char *)bytes.data, bytes.size};
}

static inline bool wj_starts_with(wj_bytes bytes, wj_bytes start) {
  return start.size <= bytes.size &&
         (start.size == 0 || memcmp(bytes.data, start.data, start.size) == 0);
}

/* Also if they end before they can differ. */
static inline bool wj_may_start_with(wj_bytes bytes, wj_bytes start) {
  return wj_starts_with(bytes, start) || wj_starts_with(start, bytes);
}

static inline bool wj_same_bytes(wj_bytes one, wj_bytes other) {
  return one.size == other.size && wj_starts_with(one, other);
}

/* A size that this machine cannot hold is as good as the largest that it can. */
WJ_INLINE size_t wj_size(uint64_t size) { return (size_t)size == size ? (size_t)size : SIZE_MAX; }

/* A comparison with a large number would be needless where sizes are small, and draw a warning. */
WJ_INLINE uint64_t wj_wide(size_t size) { return size; }
WJ_INLINE size_t wj_at_most(size_t count, size_t most) { return count < most ? count : most; }

/* Enters a level of a binary type that contains itself. */
static inline bool wj_descend(wj_cursor *cursor) {
  if (cursor->nesting >= WJ_MAX_NESTING) return wj_fail(cursor, WJ_TOO_DEEP);
  cursor->nesting++;
  return wj_ok(cursor);
}

static inline void wj_ascend(wj_cursor *cursor) { cursor->nesting--; }

/* The same for an array, an object or a tag. */
static inline bool wj_deepen(wj_cursor *cursor) {
  if (cursor->depth >= WJ_MAX_DEPTH) return wj_fail(cursor, WJ_TOO_DEEP);
  cursor->depth++;
  return wj_ok(cursor);
}

/* What JSON lacks, such as bytes, counts as one more level, as it does in every other codec. */
static inline void wj_count_level(wj_cursor *cursor, size_t offset) {
  if (cursor->depth >= WJ_MAX_DEPTH) wj_fail_at(cursor, WJ_TOO_DEEP, offset);
}

static inline void wj_rise(wj_cursor *cursor) { cursor->depth--; }

static inline void wj_expect_size(wj_cursor *cursor, size_t most, size_t start) {
  if (cursor->offset - start > most) wj_fail_at(cursor, WJ_TOO_LARGE, start);
}

/* Starts a cursor on other bytes, as part of the same call. */
static inline void wj_enter(const wj_cursor *outer, wj_cursor *inner, wj_bytes bytes) {
  *inner = *outer;
  inner->data.in = bytes.data;
  inner->offset = 0;
  inner->end = wj_ok(outer) ? bytes.size : 0;
  inner->is_measured = false;
}

#endif
