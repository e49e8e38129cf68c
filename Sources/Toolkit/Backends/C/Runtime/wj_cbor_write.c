#include "wj_cbor_write.h"

#include "wj_write.h"

static void insert_head(wj_cursor *out, size_t offset, wj_major major, uint64_t argument) {
  unsigned power = argument <= 0xFF ? 0 : argument <= 0xFFFF ? 1 : argument <= 0xFFFFFFFF ? 2 : 3;
  size_t size = argument < 24 ? 0 : (size_t)1 << power;
  wj_insert(out, offset, 1 + size);
  wj_patch(out, (unsigned)major << 5 | (size == 0 ? argument : 24 + power), offset, 1, WJ_BIG);
  wj_patch(out, argument, offset + 1, size, WJ_BIG);
}

bool wj_cbor_begin(wj_cursor *out, wj_cbor_frame *frame) {
  *frame = (wj_cbor_frame){out->offset, 0};
  return wj_deepen(out);
}

void wj_cbor_end(wj_cursor *out, const wj_cbor_frame *frame, wj_major major) {
  insert_head(out, frame->start, major, frame->count);
  wj_rise(out);
}

void wj_cbor_member(wj_cursor *out, wj_cbor_frame *frame, wj_bytes spelling) {
  frame->count++;
  wj_put_bytes(out, spelling);
}

void wj_cbor_put_key(wj_cursor *out, wj_cbor_frame *frame, wj_text key) {
  static const char lowest[] = WJ_LOWEST_KEY;
  bool has_sign = key.size > 0 && (key.data[0] == '#' || key.data[0] == '$');
  wj_text rest = has_sign ? (wj_text){key.data + 1, key.size - 1} : key;
  wj_whole number;
  frame->count++;
  if (!has_sign || (rest.size > 0 && rest.data[0] == key.data[0])) {
    wj_cbor_put_text(out, rest);
  } else if (key.data[0] == '#' && wj_parse_whole(wj_utf8(rest), &number)) {
    wj_cbor_put_whole(out, number);
  } else if (wj_same_text(key, (wj_text){lowest, sizeof lowest - 1})) {
    insert_head(out, out->offset, WJ_MAJOR_NEGATIVE, UINT64_MAX);
  } else {
    wj_fail(out, WJ_INVALID_FORMAT);
  }
}

bool wj_cbor_put_tag(wj_cursor *out, uint64_t number) {
  insert_head(out, out->offset, WJ_MAJOR_TAG, number);
  return wj_deepen(out);
}

void wj_cbor_put_bool(wj_cursor *out, bool value) {
  wj_put_u8(out, value ? WJ_CBOR_TRUE : WJ_CBOR_FALSE);
}

void wj_cbor_put_whole(wj_cursor *out, wj_whole number) {
  bool is_negative = number.is_negative && number.magnitude > 0;
  insert_head(out, out->offset, is_negative ? WJ_MAJOR_NEGATIVE : WJ_MAJOR_UNSIGNED,
              number.magnitude - is_negative);
}

void wj_cbor_put_float(wj_cursor *out, uint64_t bits, unsigned width) {
  unsigned own = 16, form = 25;
  if (!wj_is_finite(bits, width)) wj_count_level(out, out->offset);
  for (; own < width && !wj_is_nan(bits, width); own *= 2, form++) {
    if (wj_resize_float(wj_resize_float(bits, width, own), own, width) == bits) break;
  }
  wj_put_u8(out, WJ_MAJOR_SIMPLE << 5 | form);
  wj_put_long(out, wj_resize_float(bits, width, own), own / 8, WJ_BIG);
}

void wj_cbor_put_text(wj_cursor *out, wj_text text) {
  insert_head(out, out->offset, WJ_MAJOR_TEXT, text.size);
  wj_put_text(out, text);
}

void wj_cbor_wrap_text(wj_cursor *out, size_t start) {
  insert_head(out, start, WJ_MAJOR_TEXT, out->offset - start);
}

void wj_cbor_wrap_bytes(wj_cursor *out, size_t start) {
  wj_count_level(out, out->offset);
  insert_head(out, start, WJ_MAJOR_BYTES, out->offset - start);
}

void wj_cbor_put_any(wj_cursor *out, wj_any value, bool is_object) {
  wj_put_bytes(out, wj_expect_value(out, value, &wj_cbor, is_object));
}

void wj_cbor_put_kept(wj_cursor *out, wj_cbor_frame *frame, wj_any object, const char *keys) {
  size_t count;
  wj_put_bytes(out, wj_expect_undeclared(out, object, &wj_cbor, keys, &count));
  frame->count += count;
}
