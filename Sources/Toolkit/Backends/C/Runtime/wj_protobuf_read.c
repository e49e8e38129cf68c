#include "wj_protobuf_read.h"

#include "wj_numbers.h"
#include "wj_read.h"
#include "wj_repeats.h"

static size_t place_of(const wj_run *run, size_t offset) {
  return run->pin == WJ_NONE ? offset : run->pin;
}

static void open_records(wj_cursor *records, const wj_run *run, size_t start, size_t end) {
  wj_open(records, run->data, end, NULL);
  records->offset = start;
  records->is_measured = true;
}

static void pass_fault(wj_cursor *in, const wj_run *run, const wj_cursor *records) {
  if (!wj_ok(records)) wj_fail_at(in, (wj_code)records->code, place_of(run, records->offset));
}

static wj_bytes bytes_of(const wj_run *run, size_t start, size_t end) {
  return (wj_bytes){start < end ? run->data + start : NULL, end - start};
}

static bool take_numbered(wj_cursor *records, uint32_t number, wj_record *record) {
  while (wj_take_record(records, record)) {
    if (record->number == number) return true;
  }
  return false;
}

static void stand_at(wj_cursor *in, wj_occurrence *value, size_t offset) {
  in->protobuf.in = value;
  if (wj_ok(in)) in->offset = place_of(&value->run, offset);
}

/* Zero stands in for a value that has no record. */
static void begin_value(wj_occurrence *value, const wj_field *field, const wj_run *run, size_t at) {
  wj_record zero = {0, 0, wj_wire_type_of(field->kind), at, at, at};
  *value = (wj_occurrence){field, {run->data, at, run->end, run->pin}, zero, 0, false, false};
}

/* From the first misfit on, that is the last. */
static void add_record(wj_occurrence *value, const wj_record *record, wj_wire_type type) {
  if (value->count++ == 0) value->run.start = record->start;
  if (!value->is_misfit) value->last = *record;
  if (record->type != type) value->is_misfit = true;
}

static void stand_at_value(wj_cursor *in, wj_occurrence *value) {
  bool has_parts = value->is_whole || (value->field->kind == WJ_FIELD_MESSAGE && !value->is_misfit);
  stand_at(in, value, has_parts ? value->run.start : value->last.start);
}

static wj_kind protobuf_kind(wj_cursor *in) {
  if (!wj_ok(in)) return WJ_NO_KIND;
  const wj_occurrence *value = in->protobuf.in;
  unsigned kind = value->field->kind, rule = value->field->rule;
  if (value->is_whole && (rule == WJ_RULE_REPEATED || rule == WJ_RULE_PACKED)) return WJ_ARRAY;
  if (value->is_whole && rule == WJ_RULE_ONEOF) return WJ_OBJECT;
  if (value->is_misfit) return WJ_ITEM;
  if (value->is_whole || kind == WJ_FIELD_MESSAGE) return WJ_OBJECT;
  if (kind == WJ_FIELD_BYTES) return WJ_ITEM;
  return kind == WJ_FIELD_BOOL ? WJ_BOOL : kind == WJ_FIELD_STRING ? WJ_STRING : WJ_NUMBER;
}

static bool expect_kind(wj_cursor *in, wj_kind kind) {
  bool is_right = protobuf_kind(in) == kind && (kind != WJ_ITEM || !in->protobuf.in->is_misfit);
  return is_right || wj_fail(in, WJ_WRONG_TYPE);
}

static wj_bytes content_of(const wj_occurrence *value) {
  return bytes_of(&value->run, value->last.content, value->last.end);
}

static void protobuf_string(wj_cursor *in, wj_token *token) {
  wj_bytes text = expect_kind(in, WJ_STRING) ? content_of(in->protobuf.in) : (wj_bytes){NULL, 0};
  if (wj_utf8_fault(text) != WJ_NONE) wj_fail(in, WJ_INVALID_UTF8);
  wj_plain_token(token, text, in->offset);
}

static void protobuf_skip(wj_cursor *in) {
  wj_token token;
  if (protobuf_kind(in) == WJ_STRING) protobuf_string(in, &token);
}

wj_bytes wj_protobuf_bytes(wj_cursor *in) {
  if (expect_kind(in, WJ_ITEM)) wj_count_level(in, in->offset);
  return wj_ok(in) ? content_of(in->protobuf.in) : (wj_bytes){NULL, 0};
}

static bool protobuf_bool(wj_cursor *in) {
  return expect_kind(in, WJ_BOOL) && in->protobuf.in->last.bits != 0;
}

static wj_number number_of(unsigned kind, uint64_t bits, size_t offset) {
  wj_number number = {kind == WJ_FIELD_FLOAT    ? 32u
                      : kind == WJ_FIELD_DOUBLE ? 64u
                                                : 0u,
                      bits, false, offset};
  /* Some writers give a negative int32 only its own 32 bits. */
  if (kind == WJ_FIELD_SFIXED32 || (kind == WJ_FIELD_INT32 && bits >> 32 == 0)) {
    bits = (uint64_t)wj_signed64(bits, 32);
  } else if (kind == WJ_FIELD_ZIGZAG) {
    bits = (uint64_t)wj_from_zigzag(bits);
  } else if (kind != WJ_FIELD_INT32 && kind != WJ_FIELD_INT64 && kind != WJ_FIELD_SFIXED64) {
    return number;
  }
  number.is_negative = bits >> 63 != 0;
  number.bits = number.is_negative ? ~bits : bits;
  return number;
}

static wj_number take_number(wj_cursor *in) {
  if (!expect_kind(in, WJ_NUMBER)) return number_of(WJ_FIELD_UNSIGNED, 0, 0);
  return number_of(in->protobuf.in->field->kind, in->protobuf.in->last.bits, in->offset);
}

static wj_whole protobuf_whole(wj_cursor *in, size_t *offset) {
  *offset = in->offset;
  return wj_number_to_whole(in, take_number(in));
}

float wj_protobuf_f32(wj_cursor *in) { return wj_f32_of((uint32_t)take_number(in).bits); }
wj_f64 wj_protobuf_f64(wj_cursor *in) { return wj_f64_of(take_number(in).bits); }

static bool protobuf_is(wj_cursor *in, const wj_constant *constant) {
  return constant->kind == WJ_NUMBER && wj_number_is(take_number(in), constant);
}

/* Only a constant, which is an empty list, is read by way of these two. */
static void protobuf_open(wj_cursor *in, wj_nest *nest, bool is_object) {
  *nest = (wj_nest){in->offset, 0, 0, is_object};
}

static bool protobuf_more(wj_cursor *in, wj_nest *nest) {
  (void)nest;
  wj_cursor ahead = *in;
  wj_sequence list;
  wj_begin_repeated(&ahead, &list);
  return wj_next_repeated(&ahead, &list) || !wj_ok(&ahead);
}

static const wj_syntax syntax = {protobuf_kind,  protobuf_skip,      protobuf_string, protobuf_bool,
                                 protobuf_whole, protobuf_is,        protobuf_open,   protobuf_more,
                                 NULL,           WJ_LENGTH_MISMATCH, WJ_PROTOBUF};

void wj_enter_protobuf(wj_cursor *in, wj_cursor *inner, wj_protobuf_root *root,
                       const wj_field *fields) {
  wj_enter_document(in, inner, &syntax);
  wj_run all = {inner->data.in, 0, inner->end, WJ_NONE};
  root->field = (wj_field){0, WJ_FIELD_MESSAGE, WJ_RULE_EXPLICIT, 0, fields};
  begin_value(&root->value, &root->field, &all, 0);
  root->value.last.end = all.end;
  inner->protobuf.in = &root->value;
}

bool wj_leave_protobuf(wj_cursor *in, wj_cursor *inner) {
  inner->offset = inner->end;
  return wj_leave_document(in, inner);
}

/* Returns where the sound records of one part end. */
static size_t check_part(wj_message *message, const wj_record *part, bool is_measured) {
  const wj_run *run = &message->outer->run;
  wj_cursor records;
  wj_record record;
  uint32_t last = 0;
  size_t end = part->content;
  open_records(&records, run, part->content, part->end);
  for (records.is_measured = is_measured; wj_take_record(&records, &record); end = record.end) {
    if (record.number < last) message->is_in_order = false;
    last = record.number;
  }
  message->fault = (wj_code)records.code;
  message->fault_offset = place_of(run, records.offset);
  return end;
}

/* Parts merge as if they were one, so that is what they are made. */
static void join_parts(wj_cursor *in, wj_message *message) {
  const wj_occurrence *value = message->outer;
  wj_cursor parts;
  wj_record part;
  wj_pile pile = wj_begin_pile(in);
  open_records(&parts, &value->run, value->run.start, value->run.end);
  while (message->fault == WJ_OK && take_numbered(&parts, value->last.number, &part)) {
    wj_push_bytes(in, bytes_of(&value->run, part.content, check_part(message, &part, true)));
  }
  size_t size = wj_pile_size(in, pile);
  const uint8_t *joined = wj_end_pile(in, pile);
  message->run = (wj_run){joined, 0, joined == NULL ? 0 : size, in->offset};
  message->is_in_order = false;
}

static void find_refused(wj_message *message, bool is_closed, const uint32_t *forbidden) {
  wj_cursor records;
  wj_record record;
  open_records(&records, &message->run, message->run.start, message->run.end);
  while (wj_take_record(&records, &record)) {
    const uint32_t *match = forbidden;
    while (match != NULL && *match != 0 && *match != record.number) match++;
    bool is_forbidden = match != NULL && *match != 0;
    if (record.number < message->refused &&
        (is_forbidden || (is_closed && wj_find_field(message->fields, record.number) == NULL))) {
      message->refused = record.number;
      message->refusal = is_forbidden ? WJ_FORBIDDEN_KEY : WJ_UNDECLARED_KEY;
      message->refusal_offset = place_of(&message->run, record.start);
    }
  }
}

void wj_begin_message(wj_cursor *in, wj_message *message, bool is_closed,
                      const uint32_t *forbidden) {
  memset(message, 0, sizeof *message);
  if (!expect_kind(in, WJ_OBJECT) || !wj_deepen(in)) return;
  wj_occurrence *value = message->outer = in->protobuf.in;
  message->fields = message->next = value->field->fields;
  message->is_in_order = true;
  message->refused = UINT32_MAX;
  if (value->count > 1) {
    join_parts(in, message);
  } else {
    size_t end = check_part(message, &value->last, value->field->number != 0);
    message->run = (wj_run){value->run.data, value->last.content, end, value->run.pin};
  }
  message->from = message->run.start;
  if (is_closed || forbidden != NULL) find_refused(message, is_closed, forbidden);
}

/* Of a oneof, only the last case counts, and only since another stood there. */
static bool displaces(const wj_message *message, uint32_t number, const wj_field *field) {
  const wj_field *other = wj_find_field(message->fields, number);
  return other != NULL && other->rule == field->rule && other->detail == field->detail;
}

static bool gather(wj_message *message, const wj_field *field) {
  wj_occurrence *value = &message->value;
  bool is_case = field->rule == WJ_RULE_ONEOF || field->rule == WJ_RULE_ALONE;
  wj_wire_type type = field->rule == WJ_RULE_MAP ? WJ_WIRE_MEASURED : wj_wire_type_of(field->kind);
  wj_cursor records;
  wj_record record;
  begin_value(value, field, &message->run, message->from);
  open_records(&records, &message->run, message->from, message->run.end);
  while (wj_take_record(&records, &record)) {
    if (record.number == field->number) {
      add_record(value, &record, type);
      value->run.end = record.end;
    } else if (is_case && displaces(message, record.number, field)) {
      begin_value(value, field, &message->run, record.end);
    }
    if (message->is_in_order && record.number <= field->number) message->from = record.end;
    if (message->is_in_order && record.number > field->number && (!is_case || value->count == 0))
      break;
  }
  value->is_whole = field->rule == WJ_RULE_ONEOF || field->rule >= WJ_RULE_REPEATED;
  return value->count > 0;
}

bool wj_next_field(wj_cursor *in, wj_message *message) {
  if (!wj_ok(in)) return false;
  while (message->next->number != 0 && message->next->number < message->refused) {
    const wj_field *field = message->next++;
    if (!gather(message, field)) continue;
    message->number = field->rule == WJ_RULE_ONEOF ? WJ_ONEOF(field->detail) : field->number;
    stand_at_value(in, &message->value);
    return true;
  }
  if (message->refusal != WJ_OK) wj_fail_at(in, message->refusal, message->refusal_offset);
  if (message->fault != WJ_OK) wj_fail_at(in, message->fault, message->fault_offset);
  in->protobuf.in = message->outer;
  wj_rise(in);
  return false;
}

wj_any wj_undeclared_fields(wj_cursor *in, const wj_message *message) {
  wj_cursor records;
  wj_record record;
  wj_pile pile = wj_begin_pile(in);
  open_records(&records, &message->run, message->run.start, message->run.end);
  while (wj_ok(in) && wj_take_record(&records, &record)) {
    if (wj_find_field(message->fields, record.number) != NULL) continue;
    wj_push_bytes(in, bytes_of(&message->run, record.start, record.end));
  }
  size_t size = wj_pile_size(in, pile);
  return (wj_any){wj_end_pile(in, pile), size, WJ_PROTOBUF};
}

void wj_begin_case(wj_cursor *in, wj_message *message) {
  size_t start = in->offset;
  if (!wj_ok(in) || !in->protobuf.in->is_whole) {
    wj_begin_message(in, message, false, NULL);
    if (!wj_next_field(in, message)) wj_fail_at(in, WJ_MISSING_FIELD, start);
    return;
  }
  /* A oneof is taken for a message whose only field has been found. */
  static const wj_field no_fields = {0, 0, 0, 0, NULL};
  memset(message, 0, sizeof *message);
  message->outer = in->protobuf.in;
  message->value = *message->outer;
  message->value.is_whole = false;
  message->number = message->value.field->number;
  message->next = &no_fields;
  wj_deepen(in);
  stand_at_value(in, &message->value);
}

void wj_end_case(wj_cursor *in, wj_message *message) { wj_next_field(in, message); }

size_t wj_select_by_field(wj_cursor *in, const char *names) {
  wj_attempt before = wj_begin_attempt(in);
  wj_message message;
  wj_token name;
  wj_begin_case(in, &message);
  if (!wj_ok(in)) return WJ_NONE;
  wj_undo(in, &before);
  wj_number_token(&name, '#', (wj_whole){message.number, false}, in->offset);
  return wj_index_of(in, names, &name, 0);
}

static bool begin_sequence(wj_cursor *in, wj_sequence *sequence, wj_kind kind) {
  memset(sequence, 0, sizeof *sequence);
  if (!expect_kind(in, kind)) return false;
  sequence->outer = in->protobuf.in;
  sequence->start = in->offset;
  sequence->next = sequence->outer->run.start;
  return wj_deepen(in);
}

static bool end_sequence(wj_cursor *in, const wj_sequence *sequence) {
  in->protobuf.in = sequence->outer;
  wj_rise(in);
  return false;
}

void wj_begin_repeated(wj_cursor *in, wj_sequence *list) { begin_sequence(in, list, WJ_ARRAY); }

bool wj_next_repeated(wj_cursor *in, wj_sequence *list) {
  while (wj_ok(in)) {
    const wj_occurrence *all = list->outer;
    wj_wire_type type = wj_wire_type_of(all->field->kind);
    wj_cursor records;
    wj_record record;
    open_records(&records, &all->run, list->packed, list->packed_end);
    if (wj_take_packed(&records, &record, type)) {
      list->packed = record.end;
    } else {
      open_records(&records, &all->run, list->next, all->run.end);
      if (!take_numbered(&records, all->last.number, &record)) return end_sequence(in, list);
      list->next = record.end;
      if (record.type == WJ_WIRE_MEASURED && type != WJ_WIRE_MEASURED) {
        list->packed = record.content;
        list->packed_end = record.end;
        open_records(&records, &all->run, record.content, record.end);
        while (wj_take_packed(&records, &record, type)) continue;
        pass_fault(in, &all->run, &records);
        continue;
      }
    }
    begin_value(&list->value, all->field, &all->run, record.start);
    add_record(&list->value, &record, type);
    stand_at_value(in, &list->value);
    list->count++;
    return true;
  }
  return false;
}

/* Opens the entry at a place, and gives the records of its key or its value. */
static void entry_part(const wj_occurrence *map, size_t place, uint32_t number,
                       const wj_field *field, wj_occurrence *part, wj_cursor *records) {
  wj_record entry, record;
  open_records(records, &map->run, place, map->run.end);
  if (!wj_take_record(records, &entry))
    entry = (wj_record){0, 0, WJ_WIRE_MEASURED, place, place, place};
  begin_value(part, field, &map->run, place);
  part->run.end = entry.end;
  open_records(records, &map->run, entry.content, entry.end);
  while (take_numbered(records, number, &record)) {
    add_record(part, &record, wj_wire_type_of(field->kind));
  }
}

static void entry_key(const wj_occurrence *map, size_t place, wj_token *key, wj_cursor *records) {
  static const char yes[] = "true", no[] = "false";
  wj_field field = {1, (uint8_t)map->field->detail, WJ_RULE_EXPLICIT, 0, NULL};
  wj_occurrence part;
  entry_part(map, place, 1, &field, &part, records);
  if (part.is_misfit) wj_fail_at(records, WJ_WRONG_TYPE, part.last.start);
  size_t offset = place_of(&map->run, part.last.start);
  if (field.kind == WJ_FIELD_STRING) {
    wj_plain_token(key, content_of(&part), offset);
  } else if (field.kind == WJ_FIELD_BOOL) {
    wj_plain_token(key, wj_utf8(wj_text_of(part.last.bits != 0 ? yes : no)), offset);
  } else {
    wj_number number = number_of(field.kind, part.last.bits, offset);
    wj_number_token(key, 0, (wj_whole){number.bits + number.is_negative, number.is_negative},
                    offset);
  }
}

static bool key_of_entry(const void *map, size_t place, wj_token *key) {
  wj_cursor records;
  entry_key(map, place, key, &records);
  return true;
}

/* Of the entries with one key, the last counts. Returns how many are left. */
static size_t drop_replaced(const wj_occurrence *map, size_t *places, size_t count) {
  wj_keys keys = {key_of_entry, NULL, map, 0};
  size_t kept = 0;
  wj_sort(places, count, &keys);
  for (size_t index = 0; index < count; index++) {
    wj_token own, next;
    key_of_entry(map, places[index], &own);
    if (index + 1 < count) key_of_entry(map, places[index + 1], &next);
    if (index + 1 == count || wj_compare_tokens(&own, &next) != 0) places[kept++] = places[index];
  }
  wj_sort(places, kept, NULL);
  return kept;
}

void wj_begin_entries(wj_cursor *in, wj_sequence *map) {
  if (wj_ok(in) && in->protobuf.in->is_misfit) {
    stand_at(in, in->protobuf.in, in->protobuf.in->last.start);
  }
  if (!begin_sequence(in, map, WJ_OBJECT)) return;
  const wj_occurrence *all = map->outer;
  wj_cursor entries, records;
  wj_record entry;
  wj_pile pile = wj_begin_pile(in);
  open_records(&entries, &all->run, all->run.start, all->run.end);
  while (wj_ok(in) && take_numbered(&entries, all->last.number, &entry)) {
    entry_key(all, entry.start, &map->key, &records);
    pass_fault(in, &all->run, &records);
    wj_push_bytes(in, (wj_bytes){(const uint8_t *)&entry.start, sizeof entry.start});
  }
  size_t *places = wj_end_pile(in, pile);
  map->entries = places;
  map->entry_count = places == NULL ? 0 : drop_replaced(all, places, all->count);
}

bool wj_next_entry(wj_cursor *in, wj_sequence *map) {
  if (!wj_ok(in)) return false;
  if (map->count == map->entry_count) return end_sequence(in, map);
  wj_cursor records;
  size_t place = map->entries[map->count++];
  entry_key(map->outer, place, &map->key, &records);
  if (wj_utf8_fault(map->key.body) != WJ_NONE)
    return wj_fail_at(in, WJ_INVALID_UTF8, map->key.offset);
  entry_part(map->outer, place, 2, map->outer->field, &map->value, &records);
  stand_at_value(in, &map->value);
  return true;
}
