/* Reading protobuf in place, field by field in the order of their numbers. The last record of a
 * field wins, unless they are messages, which merge. The cursor's offset only tells where the
 * value at hand stands. */
#ifndef WJ_PROTOBUF_READ_H
#define WJ_PROTOBUF_READ_H

#include "wj_floats.h"
#include "wj_protobuf.h"
#include "wj_scan.h"

/* Some sound records. */
typedef struct wj_run {
  const uint8_t *data;
  size_t start, end;
  /* Where faults are reported if the records are a copy, and else WJ_NONE. */
  size_t pin;
} wj_run;

/* The value at hand. */
typedef struct wj_occurrence {
  const wj_field *field;
  /* It has the records with the number of the last, from the first of them on. */
  wj_run run;
  wj_record last;
  size_t count;
  /* A record has another wire type than the field. */
  bool is_misfit;
  /* It is a whole list, map or oneof, and not one value of that. */
  bool is_whole;
} wj_occurrence;

typedef struct wj_message {
  /* That of the field at hand, or WJ_ONEOF. */
  uint32_t number;
  wj_occurrence value, *outer;
  wj_run run;
  const wj_field *fields, *next;
  /* Where to look for the next field, which stays at the start unless they are in order. */
  size_t from;
  bool is_in_order;
  /* The lowest number that is refused, and a fault that ends the records. Both are told in their
   * turn. */
  uint32_t refused;
  wj_code refusal, fault;
  size_t refusal_offset, fault_offset;
} wj_message;

/* A list or a map. */
typedef struct wj_sequence {
  wj_occurrence value, *outer;
  size_t start, count;
  /* The records that are left, and what is left of a packed one. */
  size_t next, packed, packed_end;
  /* Where the entries stand that count. */
  const size_t *entries;
  size_t entry_count;
  wj_token key;
} wj_sequence;

typedef struct wj_protobuf_root {
  wj_field field;
  wj_occurrence value;
} wj_protobuf_root;

void wj_enter_protobuf(wj_cursor *in, wj_cursor *inner, wj_protobuf_root *root,
                       const wj_field *fields);
bool wj_leave_protobuf(wj_cursor *in, wj_cursor *inner);

/* The forbidden numbers end with 0, and may be NULL. */
void wj_begin_message(wj_cursor *in, wj_message *message, bool is_closed,
                      const uint32_t *forbidden);
bool wj_next_field(wj_cursor *in, wj_message *message);
/* The records of a message that has been read whose numbers its table lacks. */
wj_any wj_undeclared_fields(wj_cursor *in, const wj_message *message);

/* For a union, which is a message or a oneof. The names are such as "#7". */
size_t wj_select_by_field(wj_cursor *in, const char *names);
void wj_begin_case(wj_cursor *in, wj_message *message);
void wj_end_case(wj_cursor *in, wj_message *message);

void wj_begin_repeated(wj_cursor *in, wj_sequence *list);
bool wj_next_repeated(wj_cursor *in, wj_sequence *list);
void wj_begin_entries(wj_cursor *in, wj_sequence *map);
bool wj_next_entry(wj_cursor *in, wj_sequence *map);

float wj_protobuf_f32(wj_cursor *in);
wj_f64 wj_protobuf_f64(wj_cursor *in);
wj_bytes wj_protobuf_bytes(wj_cursor *in);

#endif
