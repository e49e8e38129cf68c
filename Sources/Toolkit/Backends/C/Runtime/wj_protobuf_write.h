/* Writing protobuf: fields by rising number, then the undeclared ones. The cursor holds the field
 * that the next value belongs to. */
#ifndef WJ_PROTOBUF_WRITE_H
#define WJ_PROTOBUF_WRITE_H

#include "wj_integers.h"
#include "wj_protobuf.h"

/* An open message, list or map. */
typedef struct wj_protobuf_frame {
  const wj_field *field;
  /* What stands in for a oneof, a packed element, or an entry's key or value. */
  wj_field part;
  size_t start;
  bool is_sorted;
} wj_protobuf_frame;

/* Makes the next value a whole message. */
void wj_protobuf_start(wj_cursor *out, wj_field *root, const wj_field *fields);

bool wj_protobuf_begin(wj_cursor *out, wj_protobuf_frame *frame);
/* The number may be WJ_ONEOF. */
void wj_protobuf_member(wj_cursor *out, wj_protobuf_frame *frame, uint32_t number);
void wj_protobuf_put_kept(wj_cursor *out, wj_protobuf_frame *frame, wj_any records,
                          const uint32_t *forbidden);
void wj_protobuf_end(wj_cursor *out, wj_protobuf_frame *frame);

bool wj_protobuf_begin_list(wj_cursor *out, wj_protobuf_frame *frame);
void wj_protobuf_end_list(wj_cursor *out, const wj_protobuf_frame *frame);
/* Around each value of a map, which is opened and closed as a list is. */
void wj_protobuf_put_key(wj_cursor *out, wj_protobuf_frame *frame, wj_text key);
void wj_protobuf_end_entry(wj_cursor *out, const wj_protobuf_frame *frame);

void wj_protobuf_put_bool(wj_cursor *out, bool value);
void wj_protobuf_put_whole(wj_cursor *out, wj_whole number);
void wj_protobuf_put_float(wj_cursor *out, uint64_t bits, unsigned width);
void wj_protobuf_put_text(wj_cursor *out, wj_text text);
/* These make a record of what was written since the start. */
void wj_protobuf_wrap_text(wj_cursor *out, size_t start);
void wj_protobuf_wrap_bytes(wj_cursor *out, size_t start);

#endif
