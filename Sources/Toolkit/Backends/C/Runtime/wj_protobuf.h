/* Protobuf's records, and the tables that say what they are, as the wire does not. */
#ifndef WJ_PROTOBUF_H
#define WJ_PROTOBUF_H

#include "wj_cursor.h"

/* How one value is coded. */
typedef enum wj_field_kind {
  WJ_FIELD_BOOL,
  WJ_FIELD_UNSIGNED,
  WJ_FIELD_INT32,
  WJ_FIELD_INT64,
  WJ_FIELD_ZIGZAG,
  WJ_FIELD_FIXED32,
  WJ_FIELD_SFIXED32,
  WJ_FIELD_FLOAT,
  WJ_FIELD_FIXED64,
  WJ_FIELD_SFIXED64,
  WJ_FIELD_DOUBLE,
  WJ_FIELD_STRING,
  WJ_FIELD_BYTES,
  WJ_FIELD_MESSAGE
} wj_field_kind;

/* How many values a field has, and when they are written. */
typedef enum wj_field_rule {
  /* Zero and what is empty are left out. */
  WJ_RULE_IMPLICIT,
  WJ_RULE_EXPLICIT,
  /* A case of a oneof, and of the union that the message is. */
  WJ_RULE_ONEOF,
  WJ_RULE_ALONE,
  WJ_RULE_REPEATED,
  WJ_RULE_PACKED,
  WJ_RULE_MAP
} wj_field_rule;

/* A table has them by rising number, and then one whose number is 0. For a whole message and for
 * a oneof, a field with no number stands in. */
typedef struct wj_field {
  uint32_t number;
  uint8_t kind, rule;
  /* The index of the oneof, or the kind of the map's keys. */
  uint16_t detail;
  const struct wj_field *fields;
} wj_field;

/* What stands for a oneof among the numbers of fields. */
#define WJ_ONEOF(index) (UINT32_C(0x20000000) + (index))

typedef enum wj_wire_type {
  WJ_WIRE_VARINT,
  WJ_WIRE_8_BYTES,
  WJ_WIRE_MEASURED,
  WJ_WIRE_GROUP_START,
  WJ_WIRE_GROUP_END,
  WJ_WIRE_4_BYTES
} wj_wire_type;

/* One occurrence of a field. */
typedef struct wj_record {
  /* A varint, or four or eight bytes. */
  uint64_t bits;
  uint32_t number;
  wj_wire_type type;
  /* Where it starts, where what a length measures does, and where it ends. */
  size_t start, content, end;
} wj_record;

wj_wire_type wj_wire_type_of(unsigned kind);
/* NULL if the table lacks it. */
const wj_field *wj_find_field(const wj_field *fields, uint32_t number);
/* A group is passed over. False at the end, and after a fault. */
bool wj_take_record(wj_cursor *in, wj_record *record);
/* The same for a value that has no key, as in a packed list. */
bool wj_take_packed(wj_cursor *in, wj_record *record, wj_wire_type type);

#endif
