#include "wj_web.h"

#include "wj_codings.h"
#include "wj_json_read.h"
#include "wj_json_write.h"
#include "wj_read.h"
#include "wj_write.h"

/* No header's name can hold a parenthesis. */
static const char line_key[] = "(line)", body_key[] = "(body)";

static bool is_among(uint8_t byte, const char *signs) {
  while (*signs != '\0' && (uint8_t)*signs != byte) signs++;
  return *signs != '\0' || wj_is_letter(byte) || wj_is_digit(byte);
}

static bool is_in_name(uint8_t byte) { return is_among(byte, "!#$%&'*+-.^_`|~"); }

/* The offset of the first such byte from the start on, or else the end. */
static size_t find(const wj_cursor *wire, uint8_t byte, size_t start, size_t end) {
  size_t found = wj_find(wj_between(wire, start, end), (wj_bytes){&byte, 1}, -1);
  return found == WJ_NONE ? end : start + found;
}

static void check_text(wj_cursor *wire, const wj_cursor *json, size_t start, size_t source) {
  if (wj_ok(json) && wj_utf8_fault(wj_since(json, start)) != WJ_NONE) {
    wj_fail_at(wire, WJ_INVALID_UTF8, source);
  }
}

static void put_unescaped(wj_cursor *wire, wj_cursor *json, size_t start, size_t end) {
  size_t first = json->offset;
  for (size_t offset = start; offset < end && wj_ok(wire); offset++) {
    unsigned byte = wire->data.in[offset];
    if (byte < ' ') wj_fail_at(wire, WJ_INVALID_FORMAT, offset);
    if (byte == '%') {
      unsigned high = end - offset < 3 ? 16u : wj_hex_value(wire->data.in[offset + 1]);
      unsigned low = high == 16 ? 16u : wj_hex_value(wire->data.in[offset + 2]);
      if (low == 16) wj_fail_at(wire, WJ_INVALID_FORMAT, offset);
      byte = high << 4 | low;
      offset += 2;
    } else if (byte == '+') {
      byte = ' ';
    }
    wj_put_u8(json, byte);
  }
  check_text(wire, json, first, start);
}

/* Writes the pairs of the list with this index, or with WJ_NONE those of no list. */
static void transcribe_pairs(wj_cursor *wire, const char *lists, size_t list,
                             wj_transcript *transcript) {
  wj_cursor *json = &transcript->json;
  bool is_open = false;
  for (size_t start = wire->offset, end; start < wire->end && wj_ok(json); start = end + 1) {
    end = find(wire, '&', start, wire->end);
    if (end == start) continue;
    size_t equals = find(wire, '=', start, end), before = json->offset;
    wj_json_separate(json);
    size_t key = json->offset;
    put_unescaped(wire, json, start, equals);
    bool is_wanted = wj_find_text(lists, wj_as_text(wj_since(json, key)), 0) == list;
    if (is_wanted && key <= transcript->wanted) transcript->source = start;
    if (is_open) {
      wj_remove(json, key, json->offset - key);
    } else {
      wj_json_wrap_text(json, key);
      wj_put_u8(json, ':');
      if (list != WJ_NONE) wj_put_u8(json, '[');
    }
    size_t value = json->offset;
    put_unescaped(wire, json, equals < end ? equals + 1 : end, end);
    wj_json_wrap_text(json, value);
    if (!is_wanted) wj_remove(json, before, json->offset - before);
    is_open = is_open || (is_wanted && list != WJ_NONE);
  }
  if (is_open) wj_put_u8(json, ']');
}

void wj_transcribe_form(wj_cursor *wire, const char *lists, wj_transcript *transcript) {
  wj_text name;
  transcribe_pairs(wire, lists, WJ_NONE, transcript);
  for (size_t list = 0; wj_name_at(lists, list, &name); list++) {
    transcribe_pairs(wire, lists, list, transcript);
  }
}

static wj_bytes take_line(wj_cursor *wire) {
  size_t end = find(wire, '\n', wire->offset, wire->end);
  if (end == wire->end) wj_fail_at(wire, WJ_TRUNCATED, end);
  wj_bytes line = wj_get_bytes(wire, end - wire->offset);
  wj_skip(wire, 1);
  if (line.size > 0 && line.data[line.size - 1] == '\r') line.size--;
  return line;
}

static wj_bytes trimmed(wj_bytes text) {
  for (; text.size > 0 && wj_is_space(text.data[0]); text.size--) text.data++;
  while (text.size > 0 && wj_is_space(text.data[text.size - 1])) text.size--;
  return text;
}

static void add_key(wj_transcript *transcript, wj_text key, size_t source) {
  if (transcript->json.offset <= transcript->wanted) transcript->source = source;
  wj_json_put_key(&transcript->json, key);
}

static void add_line(wj_cursor *wire, wj_transcript *transcript, wj_text key, wj_bytes text,
                     size_t source) {
  add_key(transcript, key, source);
  size_t start = transcript->json.offset;
  wj_put_bytes(&transcript->json, text);
  check_text(wire, &transcript->json, start, source);
  wj_json_wrap_text(&transcript->json, start);
}

void wj_transcribe_envelope(wj_cursor *wire, const char *headers, wj_transcript *transcript) {
  size_t start = wire->offset;
  add_line(wire, transcript, wj_text_of(line_key), take_line(wire), start);
  for (wj_bytes line; start = wire->offset, line = take_line(wire), line.size > 0;) {
    wj_text name = {(const char *)line.data, 0};
    while (name.size < line.size && is_in_name(line.data[name.size])) name.size++;
    if (name.size == 0 || name.size == line.size || line.data[name.size] != ':') {
      wj_fail_at(wire, WJ_INVALID_FORMAT, start);
      return;
    }
    wj_bytes value = trimmed((wj_bytes){line.data + name.size + 1, line.size - name.size - 1});
    size_t index = wj_find_text(headers, name, WJ_ANY_CASE);
    if (index != WJ_NONE) wj_name_at(headers, index, &name);
    add_line(wire, transcript, name, value, start);
  }
  wj_bytes body = wj_ahead(wire);
  if (trimmed(body).size == 0) return;
  start = wire->offset;
  wire->syntax = &wj_json;
  wire->depth = 0;
  wj_skip_value(wire);
  wj_json_expect_end(wire);
  add_key(transcript, wj_text_of(body_key), start);
  if (transcript->json.offset <= transcript->wanted) {
    transcript->source = start + (transcript->wanted - transcript->json.offset);
  }
  wj_put_bytes(&transcript->json, body);
}

/* The JSON goes into free storage. */
static wj_transcript transcribe_all(wj_cursor *in, wj_transcriber *transcribe, const char *names,
                                    size_t wanted) {
  wj_cursor wire = *in;
  wj_room room = wj_free_storage(in);
  wj_transcript transcript;
  transcript.wanted = wanted;
  transcript.source = in->offset;
  wj_open(&transcript.json, room.data, room.size, NULL);
  wj_put_u8(&transcript.json, '{');
  transcribe(&wire, names, &transcript);
  wj_put_u8(&transcript.json, '}');
  bool is_cut = wire.code == WJ_TRUNCATED && in->is_measured;
  if (!wj_ok(&transcript.json)) wj_fail(in, WJ_OUT_OF_STORAGE);
  if (!wj_ok(&wire)) wj_fail_at(in, is_cut ? WJ_INVALID_JSON : (wj_code)wire.code, wire.offset);
  return transcript;
}

void wj_enter_transcript(wj_cursor *in, wj_cursor *inner, wj_transcriber *transcribe,
                         const char *names) {
  wj_transcript transcript = transcribe_all(in, transcribe, names, 0);
  wj_bytes json = wj_since(&transcript.json, 0);
  uint8_t *kept = wj_allocate_bytes(in, json.size);
  wj_enter(in, inner,
           (wj_bytes){kept == NULL ? NULL : memmove(kept, json.data, json.size), json.size});
  inner->syntax = &wj_json;
  inner->depth = 0;
}

bool wj_leave_transcript(wj_cursor *in, wj_cursor *inner, wj_transcriber *transcribe,
                         const char *names, const wj_attempt *before) {
  if (wj_ok(in) && !wj_ok(inner)) {
    /* The way back to the wire is found by going through it again, in the same storage. */
    *in->storage = before->storage;
    wj_fail_at(in, (wj_code)inner->code,
               transcribe_all(in, transcribe, names, inner->offset).source);
  }
  wj_get_rest(in);
  return wj_ok(in);
}

static size_t put_string(wj_cursor *out, wj_cursor *json) {
  wj_token token = wj_scan_token(json);
  return wj_put_token(out, &token);
}

static void escape(wj_cursor *out, size_t start) {
  wj_bytes text = wj_since(out, start);
  uint64_t growth = 0;
  for (size_t index = 0; index < text.size; index++) {
    if (!is_among(text.data[index], "*-._ ")) growth += 2;
  }
  text = wj_make_way(out, start, wj_size(growth));
  for (size_t index = 0; index < text.size; index++) {
    uint8_t byte = text.data[index];
    bool is_plain = is_among(byte, "*-._ ");
    wj_put_u8(out, !is_plain ? '%' : byte == ' ' ? '+' : byte);
    if (is_plain) continue;
    wj_put_u8(out, wj_hex_digit(byte / 16u, true));
    wj_put_u8(out, wj_hex_digit(byte % 16u, true));
  }
}

static wj_nest open_written(wj_cursor *out, wj_cursor *json, size_t start) {
  wj_nest object;
  wj_open_value(json, wj_since(out, start), &wj_json);
  if (!wj_ok(out)) wj_fail(json, WJ_TRUNCATED);
  wj_json.open(json, &object, true);
  return object;
}

static bool next_written(wj_cursor *json, wj_nest *object, wj_token *key) {
  if (!wj_json.more(json, object)) return false;
  wj_json.key(json, key);
  return wj_ok(json);
}

/* What a reader of the JSON has refused has no spelling that reads back the same. */
static void replace_written(wj_cursor *out, const wj_cursor *json, size_t start, size_t end) {
  if (!wj_ok(json)) wj_fail(out, WJ_AMBIGUOUS_VALUE);
  wj_remove(out, start, end - start);
}

void wj_write_form(wj_cursor *out, const char *lists, size_t start) {
  wj_cursor json;
  wj_token key;
  size_t end = out->offset;
  for (wj_nest object = open_written(out, &json, start); next_written(&json, &object, &key);) {
    bool is_list = wj_find_name(lists, &key, 0) != WJ_NONE;
    wj_nest list = {0, 0, 0, false};
    if (is_list) list = wj_begin_array(&json);
    if (is_list && !wj_next_element(&json, &list)) wj_fail(&json, WJ_AMBIGUOUS_VALUE);
    do {
      if (out->offset > end) wj_put_u8(out, '&');
      escape(out, wj_put_token(out, &key));
      wj_put_u8(out, '=');
      escape(out, put_string(out, &json));
    } while (is_list && wj_next_element(&json, &list));
  }
  replace_written(out, &json, start, end);
}

static void end_line(wj_cursor *out, size_t start) {
  uint8_t line_feed = '\n';
  wj_expect_no(out, (wj_bytes){&line_feed, 1}, start);
  wj_put_u16be(out, 0x0D0A);
}

static void put_header(wj_cursor *out, wj_cursor *json, const wj_token *key, const char *headers) {
  size_t start = wj_put_token(out, key);
  wj_bytes name = wj_since(out, start);
  bool is_sound =
      name.size > 0 && wj_find_name(headers, key, 0) == wj_find_name(headers, key, WJ_ANY_CASE);
  for (size_t index = 0; index < name.size; index++)
    is_sound = is_sound && is_in_name(name.data[index]);
  wj_put_u8(out, ':');
  wj_put_u8(out, ' ');
  wj_bytes value = wj_since(out, put_string(out, json));
  if (!is_sound || trimmed(value).size < value.size) wj_fail(out, WJ_AMBIGUOUS_VALUE);
  end_line(out, start);
}

void wj_write_envelope(wj_cursor *out, const char *headers, size_t start) {
  wj_cursor json;
  wj_token key;
  wj_any body = {NULL, 0, WJ_JSON};
  size_t end = out->offset;
  wj_put_u16be(out, 0x0D0A);
  wj_nest object = open_written(out, &json, start);
  while (next_written(&json, &object, &key)) {
    if (wj_token_is(&key, wj_text_of(body_key))) {
      body = wj_scan_any(&json);
    } else if (wj_token_is(&key, wj_text_of(line_key))) {
      size_t line = put_string(out, &json);
      end_line(out, line);
      wj_rotate(out, end, line, out->offset - 2);
      wj_remove(out, out->offset - 2, 2);
    } else {
      put_header(out, &json, &key, headers);
    }
  }
  wj_put_u16be(out, 0x0D0A);
  wj_put_bytes(out, (wj_bytes){body.data, body.size});
  replace_written(out, &json, start, end);
}
