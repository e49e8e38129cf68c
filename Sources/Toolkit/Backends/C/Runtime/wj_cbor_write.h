/* Writing CBOR, with definite lengths and each number in its shortest form. */
#ifndef WJ_CBOR_WRITE_H
#define WJ_CBOR_WRITE_H

#include "wj_cbor_read.h"

/* An array or map whose head goes in front of it at its end. */
typedef struct wj_cbor_frame {
  size_t start, count;
} wj_cbor_frame;

bool wj_cbor_begin(wj_cursor *out, wj_cbor_frame *frame);
void wj_cbor_end(wj_cursor *out, const wj_cbor_frame *frame, wj_major major);
static inline void wj_cbor_separate(wj_cbor_frame *frame) { frame->count++; }
/* Starts a member whose key is given as it goes on the wire. */
void wj_cbor_member(wj_cursor *out, wj_cbor_frame *frame, wj_bytes spelling);
void wj_cbor_put_key(wj_cursor *out, wj_cbor_frame *frame, wj_text key);
/* After the item in it comes wj_rise. */
bool wj_cbor_put_tag(wj_cursor *out, uint64_t number);

void wj_cbor_put_bool(wj_cursor *out, bool value);
void wj_cbor_put_whole(wj_cursor *out, wj_whole number);
void wj_cbor_put_float(wj_cursor *out, uint64_t bits, unsigned width);
void wj_cbor_put_text(wj_cursor *out, wj_text text);
/* These make an item of what was written since the start. */
void wj_cbor_wrap_text(wj_cursor *out, size_t start);
void wj_cbor_wrap_bytes(wj_cursor *out, size_t start);

void wj_cbor_put_any(wj_cursor *out, wj_any value, bool is_object);
void wj_cbor_put_kept(wj_cursor *out, wj_cbor_frame *frame, wj_any object, const char *keys);

#endif
