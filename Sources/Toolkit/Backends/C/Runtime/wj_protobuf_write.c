#include "wj_protobuf_write.h"

#include "wj_floats.h"
#include "wj_tokens.h"
#include "wj_write.h"

static void insert_varint(wj_cursor *out, size_t offset, uint64_t value) {
  wj_insert(out, offset, 1);
  wj_patch_varint(out, value, offset, WJ_LITTLE);
}

static void wrap(wj_cursor *out, uint32_t number, size_t start) {
  insert_varint(out, start, out->offset - start);
  insert_varint(out, start, number << 3 | WJ_WIRE_MEASURED);
}

static void put_bits(wj_cursor *out, uint64_t bits) {
  const wj_field *field = out->protobuf.out;
  wj_wire_type type = wj_wire_type_of(field->kind);
  if (bits == 0 && field->rule == WJ_RULE_IMPLICIT) return;
  if (field->number != 0) wj_put_varint(out, field->number << 3 | (uint32_t)type, WJ_LITTLE);
  if (type == WJ_WIRE_VARINT) {
    wj_put_varint(out, bits, WJ_LITTLE);
  } else {
    wj_put_long(out, bits, type == WJ_WIRE_4_BYTES ? 4 : 8, WJ_LITTLE);
  }
}

void wj_protobuf_put_bool(wj_cursor *out, bool value) { put_bits(out, value); }

void wj_protobuf_put_whole(wj_cursor *out, wj_whole number) {
  unsigned kind = out->protobuf.out->kind;
  uint64_t bits = number.is_negative ? 0 - number.magnitude : number.magnitude;
  if (kind == WJ_FIELD_FLOAT || kind == WJ_FIELD_DOUBLE) {
    wj_binary_number exact = {number.magnitude, 0, number.is_negative};
    bits = wj_pack_float(exact, false, kind == WJ_FIELD_FLOAT ? 32 : 64);
  }
  put_bits(out, kind == WJ_FIELD_ZIGZAG ? wj_zigzag((int64_t)bits) : bits);
}

void wj_protobuf_put_float(wj_cursor *out, uint64_t bits, unsigned width) {
  put_bits(out, wj_resize_float(bits, width, out->protobuf.out->kind == WJ_FIELD_FLOAT ? 32 : 64));
}

void wj_protobuf_wrap_text(wj_cursor *out, size_t start) {
  const wj_field *field = out->protobuf.out;
  if (out->offset > start || field->rule != WJ_RULE_IMPLICIT) wrap(out, field->number, start);
}

void wj_protobuf_wrap_bytes(wj_cursor *out, size_t start) {
  wj_count_level(out, out->offset);
  wj_protobuf_wrap_text(out, start);
}

void wj_protobuf_put_text(wj_cursor *out, wj_text text) {
  size_t start = out->offset;
  wj_put_text(out, text);
  wj_protobuf_wrap_text(out, start);
}

void wj_protobuf_start(wj_cursor *out, wj_field *root, const wj_field *fields) {
  *root = (wj_field){0, WJ_FIELD_MESSAGE, WJ_RULE_EXPLICIT, 0, fields};
  out->protobuf.out = root;
}

bool wj_protobuf_begin(wj_cursor *out, wj_protobuf_frame *frame) {
  const wj_field *field = out->protobuf.out;
  *frame = (wj_protobuf_frame){field, *field, out->offset, false};
  frame->part.number = 0;
  frame->part.rule = WJ_RULE_EXPLICIT;
  return wj_deepen(out);
}

void wj_protobuf_member(wj_cursor *out, wj_protobuf_frame *frame, uint32_t number) {
  const wj_field *field = wj_find_field(frame->field->fields, number);
  out->protobuf.out = field == NULL ? &frame->part : field;
}

/* Passes over the records from an offset on while their numbers lie in a range. */
static size_t past(const wj_cursor *out, size_t offset, uint32_t least, uint32_t most) {
  wj_cursor records;
  wj_record record;
  wj_open(&records, out->data.in, out->offset, NULL);
  records.offset = offset;
  while (wj_take_record(&records, &record) && record.number >= least && record.number <= most) {
    offset = record.end;
  }
  return offset;
}

static void sort(wj_cursor *out, wj_protobuf_frame *frame) {
  uint32_t highest = 0;
  for (size_t start = frame->start; start < out->offset && wj_ok(out) && !frame->is_sorted;) {
    wj_cursor records;
    wj_record first;
    wj_open(&records, out->data.in + start, out->offset - start, NULL);
    if (!wj_take_record(&records, &first)) break;
    size_t end = past(out, start, first.number, first.number);
    if (first.number < highest)
      wj_rotate(out, past(out, frame->start, 0, first.number), start, end);
    if (first.number > highest) highest = first.number;
    start = end;
  }
  frame->is_sorted = true;
}

void wj_protobuf_put_kept(wj_cursor *out, wj_protobuf_frame *frame, wj_any records,
                          const uint32_t *forbidden) {
  wj_cursor in;
  wj_record record;
  if (records.size > 0 && records.format != WJ_PROTOBUF) wj_fail(out, WJ_WRONG_TYPE);
  for (wj_open(&in, records.data, records.size, NULL); wj_take_record(&in, &record);) {
    bool is_declared = wj_find_field(frame->field->fields, record.number) != NULL;
    for (const uint32_t *number = forbidden; number != NULL && *number != 0; number++) {
      if (*number == record.number) is_declared = true;
    }
    if (is_declared) wj_fail(out, WJ_DUPLICATE_KEY);
  }
  if (!wj_ok(&in)) wj_fail(out, WJ_INVALID_FORMAT);
  sort(out, frame);
  wj_put_bytes(out, (wj_bytes){records.data, records.size});
}

static void close_frame(wj_cursor *out, const wj_protobuf_frame *frame) {
  out->protobuf.out = frame->field;
  wj_rise(out);
}

void wj_protobuf_end(wj_cursor *out, wj_protobuf_frame *frame) {
  sort(out, frame);
  if (frame->field->number != 0) wrap(out, frame->field->number, frame->start);
  close_frame(out, frame);
}

bool wj_protobuf_begin_list(wj_cursor *out, wj_protobuf_frame *frame) {
  bool is_open = wj_protobuf_begin(out, frame);
  if (frame->field->rule == WJ_RULE_PACKED) out->protobuf.out = &frame->part;
  return is_open;
}

void wj_protobuf_end_list(wj_cursor *out, const wj_protobuf_frame *frame) {
  if (frame->field->rule == WJ_RULE_PACKED && out->offset > frame->start) {
    wrap(out, frame->field->number, frame->start);
  }
  close_frame(out, frame);
}

/* The key has been held to the pattern of its type. */
void wj_protobuf_put_key(wj_cursor *out, wj_protobuf_frame *frame, wj_text key) {
  wj_whole number;
  frame->start = out->offset;
  frame->part.number = 1;
  frame->part.kind = (uint8_t)frame->field->detail;
  out->protobuf.out = &frame->part;
  if (frame->part.kind == WJ_FIELD_STRING) {
    wj_protobuf_put_text(out, key);
  } else if (wj_parse_whole(wj_utf8(key), &number)) {
    wj_protobuf_put_whole(out, number);
  } else {
    wj_protobuf_put_bool(out, key.size > 0 && key.data[0] == 't');
  }
  frame->part.number = 2;
  frame->part.kind = frame->field->kind;
}

void wj_protobuf_end_entry(wj_cursor *out, const wj_protobuf_frame *frame) {
  wrap(out, frame->field->number, frame->start);
}
