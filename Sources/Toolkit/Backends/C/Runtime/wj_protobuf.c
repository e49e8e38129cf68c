#include "wj_protobuf.h"

#include "wj_read.h"

wj_wire_type wj_wire_type_of(unsigned kind) {
  if (kind <= WJ_FIELD_ZIGZAG) return WJ_WIRE_VARINT;
  if (kind <= WJ_FIELD_FLOAT) return WJ_WIRE_4_BYTES;
  return kind <= WJ_FIELD_DOUBLE ? WJ_WIRE_8_BYTES : WJ_WIRE_MEASURED;
}

const wj_field *wj_find_field(const wj_field *fields, uint32_t number) {
  while (fields->number != 0 && fields->number < number) fields++;
  return fields->number == number ? fields : NULL;
}

static uint64_t get_varint(wj_cursor *in) {
  return wj_peek(in) < 0x80 ? wj_get_u8(in) : wj_get_varint(in, 64, WJ_LITTLE, false);
}

static void take_value(wj_cursor *in, wj_record *record) {
  wj_wire_type type = record->type;
  record->bits = type == WJ_WIRE_VARINT || type == WJ_WIRE_MEASURED ? get_varint(in)
                 : type == WJ_WIRE_8_BYTES                          ? wj_get_long(in, 8, WJ_LITTLE)
                 : type == WJ_WIRE_4_BYTES                          ? wj_get_u32le(in)
                                                                    : 0;
  record->content = in->offset;
  if (type == WJ_WIRE_MEASURED) wj_skip(in, wj_size(record->bits));
  record->end = in->offset;
}

bool wj_take_packed(wj_cursor *in, wj_record *record, wj_wire_type type) {
  if (wj_remaining(in) == 0) return false;
  *record = (wj_record){0, 0, type, in->offset, 0, 0};
  take_value(in, record);
  return wj_ok(in);
}

static void take_one(wj_cursor *in, wj_record *record) {
  record->start = in->offset;
  uint64_t key = get_varint(in);
  if (key < 8 || key > UINT32_MAX || (key & 7) > WJ_WIRE_4_BYTES) {
    wj_fail_at(in, WJ_INVALID_FORMAT, record->start);
    key = 0;
  }
  record->number = (uint32_t)(key >> 3);
  record->type = (wj_wire_type)(key & 7);
  take_value(in, record);
}

static void skip_group(wj_cursor *in, wj_record *group) {
  uint32_t open[WJ_MAX_DEPTH];
  unsigned levels = 0;
  wj_record record = *group;
  do {
    if (record.type == WJ_WIRE_GROUP_START && levels == WJ_MAX_DEPTH) {
      wj_fail_at(in, WJ_TOO_DEEP, record.start);
    } else if (record.type == WJ_WIRE_GROUP_START) {
      open[levels++] = record.number;
    } else if (record.type == WJ_WIRE_GROUP_END && open[--levels] != record.number) {
      wj_fail_at(in, WJ_INVALID_FORMAT, record.start);
    }
    if (levels > 0) take_one(in, &record);
  } while (levels > 0 && wj_ok(in));
  group->end = in->offset;
}

bool wj_take_record(wj_cursor *in, wj_record *record) {
  if (wj_remaining(in) == 0) return false;
  take_one(in, record);
  if (record->type == WJ_WIRE_GROUP_END) wj_fail_at(in, WJ_INVALID_FORMAT, record->start);
  if (record->type == WJ_WIRE_GROUP_START) skip_group(in, record);
  return wj_ok(in);
}
