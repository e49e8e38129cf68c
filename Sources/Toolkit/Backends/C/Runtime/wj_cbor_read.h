/* Reading CBOR (RFC 8949) in place. An integer key reads as "#7", and a text key that starts with
 * # or $ has that sign twice. */
#ifndef WJ_CBOR_READ_H
#define WJ_CBOR_READ_H

#include "wj_floats.h"
#include "wj_objects.h"
#include "wj_storage.h"

typedef enum wj_major {
  WJ_MAJOR_UNSIGNED,
  WJ_MAJOR_NEGATIVE,
  WJ_MAJOR_BYTES,
  WJ_MAJOR_TEXT,
  WJ_MAJOR_ARRAY,
  WJ_MAJOR_MAP,
  WJ_MAJOR_TAG,
  WJ_MAJOR_SIMPLE
} wj_major;

/* What an item starts with. */
typedef struct wj_head {
  uint64_t argument;
  size_t offset;
  wj_major major;
  /* The low five bits of the first byte. */
  uint8_t form;
} wj_head;

enum { WJ_CBOR_FALSE = 0xF4, WJ_CBOR_TRUE, WJ_CBOR_NULL, WJ_CBOR_STOP = 0xFF };

/* The key of the lowest integer, whose magnitude no type holds. */
#define WJ_LOWEST_KEY "#-18446744073709551616"

extern const wj_syntax wj_cbor;

wj_head wj_cbor_head(wj_cursor *in);
/* Reads a null if that is next. */
bool wj_cbor_null(wj_cursor *in);
float wj_cbor_f32(wj_cursor *in);
wj_f64 wj_cbor_f64(wj_cursor *in);
wj_bytes wj_cbor_bytes(wj_cursor *in);
/* The same, left in the input. */
void wj_cbor_content(wj_cursor *in, wj_token *token);
/* After the item in it comes wj_rise. */
bool wj_cbor_enter_tag(wj_cursor *in, uint64_t number);

/* Reads the value of the key at hand, and adds both to a map of kept members. */
void wj_cbor_keep_member(wj_cursor *in, const wj_members *members, wj_pile kept);
wj_any wj_cbor_end_kept(wj_cursor *in, wj_pile kept);

#endif
