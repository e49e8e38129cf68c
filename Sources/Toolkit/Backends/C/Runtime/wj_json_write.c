#include "wj_json_write.h"

#include "wj_codings.h"
#include "wj_decimals.h"
#include "wj_json_read.h"
#include "wj_write.h"

static void put_word(wj_cursor *out, const char *word) {
  while (*word != '\0') wj_put_u8(out, (uint8_t)*word++);
}

bool wj_json_begin(wj_cursor *out, char bracket) {
  wj_put_u8(out, (uint8_t)bracket);
  return wj_deepen(out);
}

void wj_json_end(wj_cursor *out, char bracket) {
  wj_put_u8(out, (uint8_t)bracket);
  wj_rise(out);
}

/* No value ends in an opening bracket, and the two kinds differ in one bit. */
void wj_json_separate(wj_cursor *out) {
  if (wj_ok(out) && (out->data.in[out->offset - 1] | 0x20) != '{') wj_put_u8(out, ',');
}

void wj_json_member(wj_cursor *out, wj_bytes spelling) {
  wj_json_separate(out);
  wj_put_bytes(out, spelling);
}

void wj_json_put_key(wj_cursor *out, wj_text key) {
  wj_json_separate(out);
  wj_json_put_text(out, key);
  wj_put_u8(out, ':');
}

void wj_json_put_bool(wj_cursor *out, bool value) { put_word(out, value ? "true" : "false"); }

void wj_json_put_whole(wj_cursor *out, wj_whole number) {
  wj_token token;
  wj_number_token(&token, 0, number, 0);
  wj_put_bytes(out, (wj_bytes){token.head, token.head_size});
}

/* Whether the Swift codecs would give it an exponent. */
static bool needs_exponent(const wj_decimal *number, uint64_t bits, unsigned width) {
  if ((int32_t)number->count + number->exponent < -3) return width == 32 || number->exponent < -6;
  return (bits & wj_mask(width - 1)) > (width == 32 ? 0x4B800000 : UINT64_C(0x4340000000000000));
}

void wj_json_put_float(wj_cursor *out, uint64_t bits, unsigned width) {
  if (!wj_is_finite(bits, width)) {
    wj_fail(out, WJ_OUT_OF_RANGE);
    return;
  }
  uint8_t digits[WJ_MOST_FLOAT_DIGITS];
  wj_decimal number = wj_shortest(bits, width, digits);
  int32_t count = (int32_t)number.count, whole = count + number.exponent;
  int32_t exponent = needs_exponent(&number, bits, width) ? whole - 1 : 0;
  whole -= exponent;
  if (number.is_negative) wj_put_u8(out, '-');
  for (int32_t place = whole > 0 ? 0 : whole - 1; place < whole || place < count; place++) {
    if (place == whole) wj_put_u8(out, '.');
    wj_put_u8(out, place >= 0 && place < count ? digits[place] : '0');
  }
  if (exponent == 0) return;
  wj_put_u8(out, 'e');
  wj_json_put_whole(out, wj_whole_of(exponent));
}

/* The letter after the backslash, or zero for a byte that needs none. */
static uint8_t escape_of(uint8_t byte) {
  static const char controls[] = "btnufr";
  if (byte >= ' ') return byte == '"' || byte == '\\' ? byte : 0;
  return byte >= 8 && byte <= 13 ? (uint8_t)controls[byte - 8] : 'u';
}

void wj_json_wrap_text(wj_cursor *out, size_t start) {
  wj_bytes text = wj_since(out, start);
  uint64_t growth = 1;
  for (size_t index = 0; index < text.size; index++) {
    uint8_t letter = escape_of(text.data[index]);
    growth += letter == 0 ? 0u : letter == 'u' ? 5u : 1u;
  }
  text = wj_make_way(out, start, wj_size(growth));
  wj_put_u8(out, '"');
  for (size_t index = 0; index < text.size; index++) {
    uint8_t byte = text.data[index], letter = escape_of(byte);
    if (letter != 0) wj_put_u8(out, '\\');
    wj_put_u8(out, letter == 0 ? byte : letter);
    if (letter != 'u') continue;
    put_word(out, byte < 16 ? "000" : "001");
    wj_put_u8(out, wj_hex_digit(byte % 16u, false));
  }
  wj_put_u8(out, '"');
}

void wj_json_put_text(wj_cursor *out, wj_text text) {
  size_t start = out->offset;
  wj_put_text(out, text);
  wj_json_wrap_text(out, start);
}

static void put_without_space(wj_cursor *out, wj_bytes json) {
  bool is_in_string = false, is_escaped = false;
  for (size_t index = 0; index < json.size; index++) {
    uint8_t byte = json.data[index];
    if (byte == '"' && !is_escaped) is_in_string = !is_in_string;
    is_escaped = byte == '\\' && !is_escaped;
    if (is_in_string || !wj_is_space(byte)) wj_put_u8(out, byte);
  }
}

void wj_json_put_any(wj_cursor *out, wj_any value, bool is_object) {
  put_without_space(out, wj_expect_value(out, value, &wj_json, is_object));
}

void wj_json_put_kept(wj_cursor *out, wj_any object, const char *keys) {
  size_t count;
  wj_bytes members = wj_expect_undeclared(out, object, &wj_json, keys, &count);
  if (count > 0) wj_json_separate(out);
  put_without_space(out, members);
}
