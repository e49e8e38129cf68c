#include "wj_show.h"

#include "wj_cbor_read.h"
#include "wj_codings.h"
#include "wj_formats.h"
#include "wj_json_read.h"
#include "wj_protobuf.h"
#include "wj_write.h"

void wj_show(wj_cursor *out, const char *text) { wj_put_bytes(out, wj_utf8(wj_text_of(text))); }

/* The value is the nearest double, which forty places settle. */
void wj_show_steps(wj_cursor *out, int64_t raw, int64_t multiplier, int64_t addend,
                   int64_t divisor) {
  wj_whole value = wj_whole_of(raw * multiplier + addend);
  uint64_t whole = (uint64_t)divisor, rest = value.magnitude % whole;
  size_t start = out->offset;
  if (value.is_negative) wj_show(out, "-");
  wj_json_put_whole(out, (wj_whole){value.magnitude / whole, false});
  for (unsigned place = 0; rest > 0 && place < 40; place++, rest = rest * 10 % whole) {
    if (place == 0) wj_show(out, ".");
    wj_put_u8(out, (uint32_t)('0' + rest * 10 / whole));
  }
  wj_cursor in;
  wj_open_value(&in, wj_since(out, start), &wj_json);
  uint64_t bits = wj_f64_bits(wj_json_f64(&in));
  if (wj_ok(out)) out->offset = start;
  wj_json_put_float(out, bits, 64);
}

void wj_show_float(wj_cursor *out, uint64_t bits, unsigned width) {
  if (wj_is_finite(bits, width)) {
    wj_json_put_float(out, bits, width);
  } else {
    bool is_negative = bits >> (width - 1) != 0;
    wj_show(out, wj_is_nan(bits, width) ? "\"NaN\""
                 : is_negative          ? "\"-Infinity\""
                                        : "\"Infinity\"");
  }
}

void wj_show_medical_float(wj_cursor *out, wj_medical_float value) {
  static const char specials[][12] = {"Infinity", "NaN", "NRes", "reserved", "-Infinity"};
  if (value.kind != WJ_MEDICAL_NUMBER) {
    wj_json_put_text(out, wj_text_of(specials[value.kind - WJ_MEDICAL_INFINITY]));
    return;
  }
  wj_json_put_whole(out, wj_whole_of(value.mantissa));
  if (value.exponent == 0) return;
  wj_show(out, "e");
  wj_json_put_whole(out, wj_whole_of(value.exponent));
}

/* Makes a string of the hex of what was written since the start. */
static void wrap_hex(wj_cursor *out, size_t start) {
  wj_encode_hex(out, false, start);
  wj_json_wrap_text(out, start);
}

void wj_show_bytes(wj_cursor *out, wj_bytes bytes) {
  size_t start = out->offset;
  wj_put_bytes(out, bytes);
  wrap_hex(out, start);
}

void wj_show_uuid(wj_cursor *out, wj_uuid uuid) {
  wj_show(out, "\"");
  wj_spell_uuid(out, uuid, false);
  wj_show(out, "\"");
}

void wj_show_address(wj_cursor *out, wj_address address) {
  for (size_t index = 0; index < sizeof address.bytes; index++) {
    wj_show(out, index == 0 ? "\"" : ":");
    wj_put_u8(out, address.bytes[index]);
    wj_encode_hex(out, false, out->offset - 1);
  }
  wj_show(out, "\"");
}

void wj_show_date(wj_cursor *out, wj_date date) {
  wj_show(out, "\"");
  wj_spell_date(out, date);
  wj_show(out, "\"");
}

void wj_show_data_uri(wj_cursor *out, wj_data_uri uri) {
  wj_show(out, "{\"mediaType\":");
  wj_json_put_text(out, uri.media_type);
  wj_show(out, ",\"data\":");
  wj_show_bytes(out, uri.data);
  wj_show(out, "}");
}

static void show_cbor_float(wj_cursor *out, uint64_t bits) {
  if (!wj_is_finite(bits, 64)) wj_show(out, "{\"$float\":");
  size_t start = out->offset;
  wj_show_float(out, bits, 64);
  wj_whole whole;
  wj_bytes digits = wj_since(out, start);
  if (bits << 1 == 0 || wj_parse_whole(digits, &whole)) wj_show(out, ".0");
  if (!wj_is_finite(bits, 64)) wj_show(out, "}");
}

/* A decoder has checked the item, and so how deep it goes. */
static void show_cbor(wj_cursor *out, wj_cursor *in) {
  wj_cursor ahead = *in;
  wj_head head = wj_cbor_head(&ahead);
  wj_token token;
  size_t start = out->offset;
  if (head.major == WJ_MAJOR_ARRAY || head.major == WJ_MAJOR_MAP) {
    wj_nest nest;
    wj_show(out, head.major == WJ_MAJOR_MAP ? "{" : "[");
    for (wj_cbor.open(in, &nest, head.major == WJ_MAJOR_MAP); wj_cbor.more(in, &nest);) {
      wj_json_separate(out);
      if (nest.is_object) {
        wj_cbor.key(in, &token);
        wj_json_wrap_text(out, wj_put_token(out, &token));
        wj_show(out, ":");
      }
      show_cbor(out, in);
    }
    wj_show(out, nest.is_object ? "}" : "]");
  } else if (head.major == WJ_MAJOR_TEXT) {
    wj_cbor.string(in, &token);
    wj_json_wrap_text(out, wj_put_token(out, &token));
  } else if (head.major == WJ_MAJOR_BYTES) {
    wj_show(out, "{\"$bytes\":");
    wj_cbor_content(in, &token);
    wrap_hex(out, wj_put_token(out, &token));
    wj_show(out, "}");
  } else if (head.major <= WJ_MAJOR_NEGATIVE) {
    wj_cbor.key(in, &token);
    wj_put_token(out, &token);
    wj_remove(out, start, 1);
  } else if (*in = ahead, head.major == WJ_MAJOR_SIMPLE && head.form > 24) {
    show_cbor_float(out, wj_resize_float(head.argument, 8u << (head.form - 24), 64));
  } else if (head.major == WJ_MAJOR_SIMPLE && head.form >= 20 && head.form <= 22) {
    wj_show(out, head.form == 20 ? "false" : head.form == 21 ? "true" : "null");
  } else {
    wj_show(out, head.major == WJ_MAJOR_TAG ? "{\"$tag\":" : "{\"$simple\":");
    wj_json_put_whole(out, (wj_whole){head.argument, false});
    if (head.major == WJ_MAJOR_TAG) wj_show(out, ",\"value\":");
    if (head.major == WJ_MAJOR_TAG) show_cbor(out, in);
    wj_show(out, "}");
  }
}

/* Under each number, by rising number, the hex of all its records. */
static void show_records(wj_cursor *out, wj_any kept) {
  wj_show(out, "{");
  for (uint32_t number = 0, next; wj_ok(out); number = next) {
    wj_cursor in;
    wj_record record;
    size_t start = out->offset;
    next = UINT32_MAX;
    for (wj_open(&in, kept.data, kept.size, NULL); wj_take_record(&in, &record);) {
      if (record.number == number) wj_put_bytes(out, wj_between(&in, record.start, record.end));
      if (record.number > number && record.number < next) next = record.number;
    }
    if (number > 0) wrap_hex(out, start);
    if (next == UINT32_MAX) break;
    wj_json_member(out, WJ_BYTES("\"#"));
    wj_json_put_whole(out, (wj_whole){next, false});
    wj_show(out, "\":");
  }
  wj_show(out, "}");
}

void wj_show_any(wj_cursor *out, wj_any value) {
  wj_cursor in;
  wj_open_value(&in, (wj_bytes){value.data, value.size}, &wj_cbor);
  if (value.format == WJ_JSON) wj_json_put_any(out, value, false);
  if (value.format == WJ_CBOR) show_cbor(out, &in);
  if (value.format == WJ_PROTOBUF) show_records(out, value);
}
