#include "wj_json_read.h"

#include "wj_decimals.h"

/* Exponents saturate here, far beyond any float. */
#define LARGEST_EXPONENT INT32_C(100000000)

static void fail_syntax(wj_cursor *in, size_t offset) {
  wj_fail_at(in, offset < in->end ? WJ_INVALID_JSON : WJ_TRUNCATED, offset);
}

/* Passes over white space, and gives the next byte without reading it. Zero, which JSON allows
 * nowhere, stands for the end. */
WJ_HOT uint8_t peek(wj_cursor *in) {
  for (;; in->offset++) {
    uint8_t next = wj_byte_at(in, in->offset);
    if (next > ' ' || !wj_is_space(next)) return next;
  }
}

size_t wj_json_start(wj_cursor *in) {
  peek(in);
  return in->offset;
}

static wj_kind json_kind(wj_cursor *in) {
  uint8_t first = peek(in);
  if (first == '"') return WJ_STRING;
  if (first == '-' || wj_is_digit(first)) return WJ_NUMBER;
  if (first == '{') return WJ_OBJECT;
  if (first == '[') return WJ_ARRAY;
  if (first == 't' || first == 'f') return WJ_BOOL;
  if (first == 'n') return WJ_NULL;
  fail_syntax(in, in->offset);
  return WJ_NO_KIND;
}

static void take_word(wj_cursor *in, const char *word) {
  for (; *word != '\0' && wj_byte_at(in, in->offset) == (uint8_t)*word; word++) in->offset++;
  if (*word != '\0') fail_syntax(in, in->offset);
}

bool wj_json_null(wj_cursor *in) {
  if (peek(in) != 'n') return false;
  take_word(in, "null");
  return true;
}

static bool json_bool(wj_cursor *in) {
  uint8_t first = peek(in);
  if (first != 't' && first != 'f') wj_refuse_type(in);
  take_word(in, first == 't' ? "true" : "false");
  return first == 't';
}

static uint32_t take_code_unit(wj_cursor *in) {
  uint32_t unit = 0;
  for (unsigned place = 0; place < 4 && wj_ok(in); place++) {
    uint8_t digit = wj_hex_value(wj_byte_at(in, in->offset));
    if (digit == 16) fail_syntax(in, in->offset);
    unit = unit << 4 | digit;
    if (wj_ok(in)) in->offset++;
  }
  return unit;
}

/* The reader stands at the backslash. Returns the character. */
static uint32_t take_escape(wj_cursor *in) {
  static const char letters[] = "\"\\/bfnrt", meanings[] = "\"\\/\b\f\n\r\t";
  size_t start = in->offset++;
  for (size_t index = 0; index < sizeof letters - 1; index++) {
    if (wj_byte_at(in, in->offset) != (uint8_t)letters[index]) continue;
    in->offset++;
    return (uint8_t)meanings[index];
  }
  take_word(in, "u");
  uint32_t high = take_code_unit(in), low = 0;
  if (high < 0xD800 || high > 0xDFFF) return high;
  if (high < 0xDC00) {
    take_word(in, "\\u");
    low = take_code_unit(in);
  }
  if (low < 0xDC00 || low > 0xDFFF) wj_fail_at(in, WJ_INVALID_JSON, start);
  return 0x10000 + ((high - 0xD800) << 10) + (low - 0xDC00);
}

static wj_bytes unescape(wj_bytes *rest, uint8_t spare[4]) {
  wj_cursor in;
  wj_open(&in, rest->data, rest->size, NULL);
  while (in.offset < in.end && rest->data[in.offset] != '\\') in.offset++;
  wj_bytes piece = wj_since(&in, 0);
  if (piece.size == 0) {
    uint32_t scalar = take_escape(&in);
    piece = (wj_bytes){spare, scalar < 0x80      ? 1u
                              : scalar < 0x800   ? 2u
                              : scalar < 0x10000 ? 3u
                                                 : 4u};
    for (size_t index = piece.size - 1; index > 0; index--, scalar >>= 6) {
      spare[index] = (uint8_t)(0x80 | (scalar & 0x3F));
    }
    spare[0] = (uint8_t)(piece.size == 1 ? scalar : 0xFF00u >> piece.size | scalar);
  }
  *rest = wj_ahead(&in);
  return piece;
}

/* After a fault the token has the rest of the input. */
static void json_string(wj_cursor *in, wj_token *token) {
  if (peek(in) != '"') wj_refuse_type(in);
  wj_plain_token(token, wj_between(in, in->offset + 1, in->end), in->offset);
  for (size_t end = in->offset + 1; wj_ok(in);) {
    uint8_t byte = wj_byte_at(in, end);
    while (byte >= ' ' && byte < 0x80 && byte != '"' && byte != '\\') byte = wj_byte_at(in, ++end);
    if (byte == '"') {
      token->body.size = end - token->offset - 1;
      in->offset = end + 1;
      return;
    }
    if (byte == '\\') {
      token->unpack = unescape;
      in->offset = end;
      take_escape(in);
      end = in->offset;
    } else if (byte < ' ') {
      fail_syntax(in, end);
    } else {
      size_t length = wj_utf8_length(in->data.in + end, in->end - end);
      if (length == 0) wj_fail_at(in, WJ_INVALID_UTF8, end);
      end += length < in->end - end ? length : in->end - end;
    }
  }
}

static void json_key(wj_cursor *in, wj_token *token) {
  if (peek(in) != '"') fail_syntax(in, in->offset);
  json_string(in, token);
  if (peek(in) == ':') {
    in->offset++;
  } else {
    fail_syntax(in, in->offset);
  }
}

/* Takes at least one digit into the number. Returns how many they were. */
WJ_HOT size_t take_digits(wj_cursor *in, wj_decimal *number, size_t *taken, uint64_t *all) {
  size_t start = in->offset, end = start;
  for (uint8_t byte; wj_is_digit(byte = wj_byte_at(in, end)); end++) {
    *all = *all * 10 + (uint8_t)(byte - '0');
    if (*taken > 0 || byte != '0') ++*taken;
    if (byte == '0') continue;
    if (*taken == 1) number->digits = in->data.in + end;
    number->count = *taken;
    number->significand = *all;
  }
  in->offset = end;
  if (end == start) fail_syntax(in, end);
  return end - start;
}

static int32_t saturated(size_t count) {
  return wj_wide(count) < (uint64_t)LARGEST_EXPONENT * 10 ? (int32_t)count : LARGEST_EXPONENT * 10;
}

static int32_t take_exponent(wj_cursor *in) {
  uint8_t sign = wj_byte_at(in, ++in->offset);
  if (sign == '+' || sign == '-') in->offset++;
  if (!wj_is_digit(wj_byte_at(in, in->offset))) fail_syntax(in, in->offset);
  int32_t stated = 0;
  for (uint8_t byte; wj_is_digit(byte = wj_byte_at(in, in->offset)); in->offset++) {
    stated = stated * 10 + (byte - '0');
    if (stated > LARGEST_EXPONENT) stated = LARGEST_EXPONENT;
  }
  return sign == '-' ? -stated : stated;
}

/* Returns where it stands. */
static size_t take_number(wj_cursor *in, wj_decimal *result) {
  uint8_t first = peek(in);
  size_t start = in->offset, taken = 0;
  uint64_t all = 0;
  wj_decimal number = {NULL, 0, 0, 0, first == '-'};
  if (first != '-' && !wj_is_digit(first)) wj_refuse_type(in);
  if (first == '-') in->offset++;
  size_t whole = in->offset;
  if (take_digits(in, &number, &taken, &all) > 1 && wj_byte_at(in, whole) == '0') {
    wj_fail_at(in, WJ_INVALID_JSON, whole);
  }
  if (wj_byte_at(in, in->offset) == '.') {
    in->offset++;
    number.exponent = -saturated(take_digits(in, &number, &taken, &all));
  }
  if ((wj_byte_at(in, in->offset) | 0x20) == 'e') number.exponent += take_exponent(in);
  number.exponent = number.count == 0 ? 0 : number.exponent + saturated(taken - number.count);
  *result = number;
  return start;
}

/* Reads a number of at most 15 digits with no exponent, and else nothing. A double holds its
 * digits. */
WJ_HOT bool take_short_number(wj_cursor *in, wj_whole *digits, size_t *places) {
  *digits = (wj_whole){0, peek(in) == '-'};
  size_t start = in->offset + digits->is_negative, end = start, point = 0;
  uint8_t byte;
  for (;; end++) {
    byte = wj_byte_at(in, end);
    if (wj_is_digit(byte)) {
      digits->magnitude = digits->magnitude * 10 + (uint8_t)(byte - '0');
    } else if (byte == '.' && point == 0 && end > start) {
      point = end;
    } else {
      break;
    }
  }
  size_t whole = (point > 0 ? point : end) - start;
  *places = point > 0 ? end - point - 1 : 0;
  if (whole == 0 || end - start > 15 || (byte | 0x20) == 'e' || (point > 0 && *places == 0) ||
      (whole > 1 && in->data.in[start] == '0')) {
    return false;
  }
  in->offset = end;
  return true;
}

static wj_whole json_whole(wj_cursor *in, size_t *offset) {
  wj_whole whole;
  size_t places;
  *offset = wj_json_start(in);
  if (WJ_IS_FAST && take_short_number(in, &whole, &places) && places == 0) return whole;
  in->offset = *offset;
  wj_decimal number;
  take_number(in, &number);
  whole = (wj_whole){0, number.is_negative};
  if (!wj_decimal_to_whole(&number, &whole.magnitude)) {
    wj_fail_at(in, number.exponent < 0 ? WJ_WRONG_TYPE : WJ_OUT_OF_RANGE, *offset);
  }
  return whole;
}

static uint64_t json_float(wj_cursor *in, unsigned width) {
  wj_decimal number;
  size_t start = take_number(in, &number);
  uint64_t bits = wj_decimal_to_float(&number, width);
  if (!wj_is_finite(bits, width)) wj_fail_at(in, WJ_OUT_OF_RANGE, start);
  return bits;
}

float wj_json_f32(wj_cursor *in) { return wj_f32_of((uint32_t)json_float(in, 32)); }
wj_f64 wj_json_f64(wj_cursor *in) {
/* One division of two exact doubles rounds once. */
#if WJ_IS_FAST && DBL_MANT_DIG == 53 && FLT_EVAL_METHOD == 0 && !defined(__FAST_MATH__)
  static const double powers[] = {1,   1e1, 1e2, 1e3,  1e4,  1e5,  1e6,
                                  1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13};
  wj_whole digits;
  size_t places;
  if (take_short_number(in, &digits, &places)) {
    double value = (double)(int64_t)digits.magnitude / powers[places];
    return digits.is_negative ? -value : value;
  }
#endif
  return wj_f64_of(json_float(in, 64));
}

static bool json_is(wj_cursor *in, const wj_constant *constant) {
  wj_cursor spelled;
  wj_decimal found, wanted;
  wj_open_value(&spelled, wj_utf8(constant->text), &wj_json);
  take_number(in, &found);
  take_number(&spelled, &wanted);
  return wj_same_decimal(&found, &wanted);
}

static void json_open(wj_cursor *in, wj_nest *nest, bool is_object) {
  if (peek(in) != (is_object ? '{' : '[')) wj_refuse_type(in);
  *nest = (wj_nest){in->offset, 0, 0, is_object};
  if (wj_deepen(in)) in->offset++;
}

static bool json_more(wj_cursor *in, wj_nest *nest) {
  uint8_t next = peek(in), bracket = nest->is_object ? '}' : ']';
  if (next == bracket) {
    in->offset++;
    wj_rise(in);
    return false;
  }
  if (nest->count++ > 0) {
    size_t comma = in->offset;
    if (next != ',') fail_syntax(in, comma);
    if (wj_ok(in)) in->offset++;
    if (peek(in) == bracket) wj_fail_at(in, WJ_INVALID_JSON, comma);
  }
  return wj_ok(in);
}

static void json_skip(wj_cursor *in) {
  uint8_t objects[WJ_MAX_DEPTH / 8 + 1] = {0}, base = in->depth;
  wj_token token;
  wj_decimal number;
  wj_nest nest = {0, 0, 0, false};
  do {
    wj_kind kind = json_kind(in);
    if (kind == WJ_STRING) json_string(in, &token);
    if (kind == WJ_NUMBER) take_number(in, &number);
    if (kind == WJ_BOOL) json_bool(in);
    if (kind == WJ_NULL) wj_json_null(in);
    if (kind >= WJ_ARRAY) {
      json_open(in, &nest, kind == WJ_OBJECT);
      uint8_t bit = (uint8_t)(1u << in->depth % 8), *bits = &objects[in->depth / 8];
      *bits = (uint8_t)(nest.is_object ? *bits | bit : *bits & ~bit);
    }
    while (in->depth > base && wj_ok(in) && !json_more(in, &nest)) {
      nest.count = 1;
      nest.is_object = (objects[in->depth / 8] >> in->depth % 8 & 1) != 0;
    }
    if (in->depth > base && nest.is_object) json_key(in, &token);
  } while (in->depth > base && wj_ok(in));
}

const wj_syntax wj_json = {json_kind, json_skip, json_string, json_bool,       json_whole, json_is,
                           json_open, json_more, json_key,    WJ_INVALID_JSON, WJ_JSON};

void wj_json_expect_end(wj_cursor *in) {
  if (wj_json_start(in) < in->end) wj_fail(in, WJ_INVALID_JSON);
}

void wj_json_expect_size(wj_cursor *in, size_t most, size_t start) {
  if (in->depth == 0 && in->end > most) wj_fail_at(in, WJ_TOO_LARGE, start);
  wj_expect_size(in, most, start);
}

void wj_json_keep_member(wj_cursor *in, const wj_members *members, wj_pile kept) {
  uint8_t sign = wj_pile_size(in, kept) == 0 ? '{' : ',';
  json_skip(in);
  wj_push_bytes(in, (wj_bytes){&sign, 1});
  wj_push_bytes(in, wj_since(in, members->key.offset));
}

wj_any wj_json_end_kept(wj_cursor *in, wj_pile kept) {
  uint8_t sign = '}';
  if (wj_pile_size(in, kept) > 0) wj_push_bytes(in, (wj_bytes){&sign, 1});
  size_t size = wj_pile_size(in, kept);
  return (wj_any){wj_end_pile(in, kept), size, WJ_JSON};
}

size_t wj_enter_quoted(wj_cursor *in, wj_cursor *inner, bool allows_space) {
  wj_token token = wj_scan_token(in);
  wj_enter(in, inner, wj_utf8(wj_keep(in, &token)));
  inner->syntax = &wj_json;
  wj_deepen(inner);
  for (size_t offset = 0; !allows_space && offset < inner->end; offset++) {
    if (wj_is_space(inner->data.in[offset])) wj_fail(inner, WJ_INVALID_JSON);
  }
  return token.offset;
}

bool wj_leave_quoted(wj_cursor *in, wj_cursor *inner, size_t offset) {
  wj_json_expect_end(inner);
  wj_code code = (wj_code)inner->code;
  /* The string is whole and is good JSON, whatever it holds. */
  if (code == WJ_TRUNCATED || code == WJ_INVALID_JSON || code == WJ_INVALID_UTF8) {
    code = WJ_INVALID_FORMAT;
  }
  return code == WJ_OK ? wj_ok(in) : wj_fail_at(in, code, offset);
}
