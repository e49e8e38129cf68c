#include "wj_objects.h"

#include "wj_repeats.h"

typedef struct object_in {
  const wj_cursor *in;
  /* Where the last key stands. */
  size_t last;
} object_in;

void wj_reread(const wj_cursor *in, wj_cursor *again, size_t start) {
  *again = *in;
  if (wj_ok(in)) again->offset = start;
}

static bool key_at(const void *context, size_t place, wj_token *key) {
  wj_cursor again;
  wj_reread(((const object_in *)context)->in, &again, place);
  again.syntax->key(&again, key);
  return wj_ok(&again);
}

static size_t next_key_after(const void *context, size_t place) {
  const object_in *object = context;
  if (place >= object->last) return WJ_NONE;
  wj_cursor again;
  wj_token key;
  wj_nest nest = {0, 1, WJ_NONE, true};
  wj_reread(object->in, &again, place);
  again.syntax->key(&again, &key);
  wj_skip_value(&again);
  again.syntax->more(&again, &nest);
  return again.offset;
}

/* It looks as far as the syntax is sound. */
static size_t first_repeat(const wj_cursor *in, size_t start, wj_room room) {
  wj_cursor again;
  wj_nest nest;
  wj_token key;
  wj_reread(in, &again, start);
  wj_rise(&again);
  again.syntax->open(&again, &nest, true);
  object_in object = {in, 0};
  size_t first = WJ_NONE;
  while (again.syntax->more(&again, &nest)) {
    object.last = again.offset;
    if (first == WJ_NONE) first = again.offset;
    again.syntax->key(&again, &key);
    wj_skip_value(&again);
  }
  wj_keys keys = {key_at, next_key_after, &object, 0};
  return wj_first_repeat(&keys, first, room);
}

void wj_begin_object(wj_cursor *in, wj_members *members, const char *keys) {
  in->syntax->open(in, &members->nest, true);
  members->keys = members->expected = keys;
  members->expected_index = members->others = 0;
  members->repeat = WJ_NONE;
  memset(members->seen, 0, sizeof members->seen);
}

/* Goes once round the table, from the expected key on. */
static size_t index_of_key(wj_members *members) {
  const uint8_t *first = (const uint8_t *)members->keys, *name = (const uint8_t *)members->expected;
  wj_bytes key = members->key.body;
  if (name == NULL || members->key.unpack != NULL || members->key.head_size > 0) {
    return wj_find_name(members->keys, &members->key, 0);
  }
  size_t index = members->expected_index;
  do {
    size_t size = 0, own = index;
    while (size < key.size && name[size] == key.data[size]) size++;
    bool is_found = size == key.size && name[size] >= WJ_END_BYTE;
    for (name += size; *name < WJ_END_BYTE;) name++;
    index = *name == WJ_END_BYTE ? 0 : index + (*name == WJ_NEXT_BYTE);
    name = *name == WJ_END_BYTE ? first : name + 1;
    if (is_found) {
      members->expected = (const char *)name;
      members->expected_index = index;
      return own;
    }
  } while (name != (const uint8_t *)members->expected);
  return WJ_NONE;
}

bool wj_next_key(wj_cursor *in, wj_members *members) {
  if (!in->syntax->more(in, &members->nest)) return false;
  in->syntax->key(in, &members->key);
  if (!wj_ok(in)) return false;
  size_t index = members->index = index_of_key(members);
  bool is_repeat;
  if (index < 8 * sizeof members->seen) {
    uint8_t bit = (uint8_t)(1u << index % 8);
    is_repeat = (members->seen[index / 8] & bit) != 0;
    members->seen[index / 8] |= bit;
  } else {
    if (++members->others == 2) {
      members->repeat = first_repeat(in, members->nest.start, wj_free_storage(in));
    }
    is_repeat = members->repeat == members->key.offset;
  }
  return !is_repeat || wj_fail_at(in, WJ_DUPLICATE_KEY, members->key.offset);
}

bool wj_next_other_key(wj_cursor *in, wj_members *members) {
  for (; wj_next_key(in, members); wj_skip_value(in)) {
    if (members->index == WJ_NONE) return true;
  }
  return false;
}

bool wj_end_rereading(wj_cursor *in, const wj_cursor *again) {
  return wj_ok(again) ? wj_ok(in) : wj_fail_at(in, (wj_code)again->code, again->offset);
}

static wj_nest open_to_key(wj_cursor *in, wj_token *key) {
  wj_nest object;
  in->syntax->open(in, &object, true);
  if (!in->syntax->more(in, &object)) wj_fail_at(in, WJ_OUT_OF_RANGE, object.start);
  in->syntax->key(in, key);
  return object;
}

wj_nest wj_begin_only_member(wj_cursor *in) {
  wj_token key;
  return open_to_key(in, &key);
}

void wj_end_only_member(wj_cursor *in, wj_nest *object) {
  if (in->syntax->more(in, object)) wj_fail(in, WJ_OUT_OF_RANGE);
}

/* Passes on the fault of a reader that looked ahead. */
static size_t selected(wj_cursor *in, const wj_cursor *ahead, size_t index) {
  return wj_end_rereading(in, ahead) ? index : WJ_NONE;
}

/* Passes over members up to the value of the next that is in the table, and gives its index. */
static size_t seek(wj_cursor *in, wj_nest *object, const char *keys) {
  while (in->syntax->more(in, object)) {
    wj_token key;
    in->syntax->key(in, &key);
    size_t index = wj_ok(in) ? wj_find_name(keys, &key, 0) : WJ_NONE;
    if (index != WJ_NONE) return index;
    wj_skip_value(in);
  }
  return WJ_NONE;
}

static void seek_tag(wj_cursor *in, const char *keys) {
  wj_nest object;
  in->syntax->open(in, &object, true);
  if (seek(in, &object, keys) == WJ_NONE) wj_fail_at(in, WJ_MISSING_FIELD, object.start);
}

size_t wj_select_by_tag(wj_cursor *in, const char *keys, const char *names, unsigned options) {
  wj_cursor ahead = *in;
  seek_tag(&ahead, keys);
  wj_token tag = wj_scan_token(&ahead);
  return selected(in, &ahead, wj_index_of(&ahead, names, &tag, options));
}

size_t wj_select_by_number(wj_cursor *in, const char *keys, const char *names, unsigned options) {
  wj_cursor ahead = *in;
  wj_token tag;
  seek_tag(&ahead, keys);
  ahead.syntax->kind(&ahead);
  size_t start = ahead.offset;
  wj_number_token(&tag, 0, wj_whole_of(wj_scan_signed(&ahead, 64)), start);
  return selected(in, &ahead, wj_index_of(&ahead, names, &tag, options));
}

size_t wj_select_by_key(wj_cursor *in, const char *names, unsigned options) {
  wj_cursor ahead = *in;
  wj_token key;
  wj_nest object = open_to_key(&ahead, &key);
  if (!wj_ok(&ahead)) return selected(in, &ahead, WJ_NONE);
  /* An unknown case is read as any value, which would let a second key pass. */
  if ((options & WJ_OPEN) != 0 && wj_find_name(names, &key, options & WJ_ANY_CASE) == WJ_NONE) {
    wj_skip_value(&ahead);
    wj_end_only_member(&ahead, &object);
  }
  return selected(in, &ahead, wj_index_of(&ahead, names, &key, options));
}

/* It stops once it has met those that are enough. */
static uint64_t keys_ahead(wj_cursor *in, const char *keys, uint64_t enough) {
  wj_cursor ahead = *in;
  wj_nest object;
  uint64_t present = 0;
  ahead.syntax->open(&ahead, &object, true);
  for (size_t index; (index = seek(&ahead, &object, keys)) != WJ_NONE; wj_skip_value(&ahead)) {
    present |= (uint64_t)1 << index;
    if ((enough & ~present) == 0) break;
  }
  selected(in, &ahead, 0);
  return present;
}

static bool has_elements(wj_cursor *in, const wj_shape *shape) {
  if (shape->element_count == 0) return true;
  wj_cursor ahead = *in;
  wj_nest array = wj_begin_array(&ahead);
  size_t met = 0;
  while (met < shape->element_count && wj_next_element(&ahead, &array)) {
    if (array.count - 1 < shape->elements[met].place) {
      wj_skip_value(&ahead);
    } else if (!wj_scan_is(&ahead, &shape->elements[met++].constant) || !wj_ok(&ahead)) {
      return false;
    }
  }
  selected(in, &ahead, 0);
  return met == shape->element_count;
}

size_t wj_select_by_shape(wj_cursor *in, const char *keys, const wj_shape *shapes, size_t count) {
  wj_kind kind = in->syntax->kind(in);
  unsigned bit = kind == WJ_ITEM ? WJ_OBJECT : kind;
  uint64_t present = 0;
  bool is_first = true;
  for (size_t index = 0; index < count && wj_ok(in); index++) {
    const wj_shape *shape = &shapes[index];
    if ((shape->kinds & bit) == 0) continue;
    if (is_first && kind == WJ_OBJECT && shape->keys != 0) {
      present = keys_ahead(in, keys, shape->keys);
    }
    is_first = false;
    bool fits = kind == WJ_ARRAY ? has_elements(in, shape)
                                 : bit != WJ_OBJECT || (shape->keys & ~present) == 0;
    if (fits && wj_ok(in)) return index;
  }
  if (is_first) wj_refuse_type(in);
  wj_fail(in, WJ_UNKNOWN_VALUE);
  return WJ_NONE;
}

void wj_open_value(wj_cursor *in, wj_bytes bytes, const wj_syntax *syntax) {
  wj_open(in, bytes.data, bytes.size, NULL);
  in->syntax = syntax;
}

wj_bytes wj_expect_value(wj_cursor *out, wj_any value, const wj_syntax *syntax, bool is_object) {
  wj_cursor in;
  wj_open_value(&in, (wj_bytes){value.data, value.size}, syntax);
  in.depth = out->depth;
  if (value.size == 0) wj_fail(&in, WJ_MISSING_FIELD);
  if (value.format != syntax->format) wj_fail(&in, WJ_WRONG_TYPE);
  value = is_object ? wj_scan_object(&in) : wj_scan_any(&in);
  while (syntax->format == WJ_JSON && wj_remaining(&in) > 0 && wj_is_space(in.data.in[in.offset])) {
    in.offset++;
  }
  if (wj_remaining(&in) > 0) wj_fail(&in, WJ_TRAILING_BYTES);
  if (!wj_ok(&in)) wj_fail(out, (wj_code)in.code);
  return (wj_bytes){value.data, wj_ok(out) ? value.size : 0};
}

wj_bytes wj_expect_undeclared(wj_cursor *out, wj_any object, const wj_syntax *syntax,
                              const char *keys, size_t *count) {
  *count = 0;
  if (object.size == 0 || !wj_ok(out)) return (wj_bytes){NULL, 0};
  /* Its members go into the object that is open. */
  wj_rise(out);
  wj_bytes bytes = wj_expect_value(out, object, syntax, true);
  out->depth++;
  wj_cursor in;
  wj_nest nest;
  wj_open_value(&in, bytes, syntax);
  syntax->open(&in, &nest, true);
  size_t start = in.offset, end = start;
  if (wj_ok(&in) && first_repeat(&in, 0, wj_free_buffer(out)) != WJ_NONE) {
    wj_fail(out, WJ_DUPLICATE_KEY);
  }
  for (; syntax->more(&in, &nest); end = in.offset) {
    wj_token key;
    syntax->key(&in, &key);
    if (wj_find_name(keys, &key, 0) != WJ_NONE) wj_fail(out, WJ_DUPLICATE_KEY);
    wj_skip_value(&in);
  }
  *count = nest.count;
  return wj_between(&in, start, end);
}

size_t wj_count_members(wj_any object, const wj_syntax *syntax) {
  wj_cursor in;
  wj_nest nest;
  wj_open_value(&in, (wj_bytes){object.data, object.size}, syntax);
  syntax->open(&in, &nest, true);
  seek(&in, &nest, NULL);
  return wj_ok(&in) ? nest.count : 0;
}
