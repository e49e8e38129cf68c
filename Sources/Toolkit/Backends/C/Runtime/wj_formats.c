#include "wj_formats.h"

#include "wj_codings.h"
#include "wj_read.h"
#include "wj_write.h"

/* From 0000-01-01 to 1970-01-01, and to 10000-01-01. */
#define SECONDS_TO_1970 INT64_C(62167219200)
#define SECONDS_TO_10000 INT64_C(315569520000)

static const char data_scheme[] = "data:", base64_mark[] = ";base64,";

/* Returns where it stands. */
static size_t open_string(wj_cursor *in, wj_cursor *text) {
  wj_token token = wj_scan_token(in);
  wj_enter(in, text, wj_utf8(wj_keep(in, &token)));
  return token.offset;
}

static void close_string(wj_cursor *in, const wj_cursor *text, size_t offset) {
  if (!wj_ok(text) || wj_remaining(text) > 0) wj_fail_at(in, WJ_INVALID_FORMAT, offset);
}

/* In either case. */
static bool take(wj_cursor *text, char character) {
  if (wj_remaining(text) == 0 || wj_lower(wj_peek(text)) != (uint8_t)character) return false;
  text->offset++;
  return true;
}

static void expect(wj_cursor *text, char character) {
  if (!take(text, character)) wj_fail(text, WJ_INVALID_FORMAT);
}

static void expect_word(wj_cursor *text, const char *word) {
  while (*word != '\0') expect(text, *word++);
}

static uint32_t get_number(wj_cursor *text, unsigned count, unsigned radix, uint32_t most) {
  uint32_t value = 0;
  for (; count > 0; count--) {
    uint8_t digit = wj_hex_value((uint8_t)wj_get_u8(text));
    if (digit >= radix) wj_fail(text, WJ_INVALID_FORMAT);
    value = value * radix + digit;
  }
  return value <= most ? value : wj_fail(text, WJ_INVALID_FORMAT);
}

bool wj_scan_spelled_bool(wj_cursor *in, const char *words) {
  wj_token token = wj_scan_token(in);
  return wj_index_of(in, words, &token, 0) == 0;
}

static wj_bytes scan_coded(wj_cursor *in, wj_decoder *decode) {
  wj_token token = wj_scan_token(in);
  return wj_decode_apart(in, wj_utf8(wj_keep(in, &token)), decode, token.offset);
}

wj_bytes wj_scan_base64(wj_cursor *in) { return scan_coded(in, wj_decode_base64); }
wj_bytes wj_scan_hex(wj_cursor *in) { return scan_coded(in, wj_decode_hex); }

static bool is_media_type(wj_bytes text) {
  size_t end = WJ_NONE;
  for (size_t index = 0; index < text.size; index++) {
    uint8_t byte = text.data[index];
    if (byte <= ' ' || byte > '~' || byte == ',') return false;
    if (byte == ';' && end == WJ_NONE) end = index;
  }
  if (end == WJ_NONE) end = text.size;
  for (size_t index = 1; index + 1 < end; index++) {
    if (text.data[index] == '/') return true;
  }
  return end == 0;
}

wj_data_uri wj_scan_data_uri(wj_cursor *in) {
  wj_cursor text;
  size_t offset = open_string(in, &text);
  expect_word(&text, data_scheme);
  uint8_t comma = ',';
  size_t header = wj_find(wj_ahead(&text), (wj_bytes){&comma, 1}, -1);
  wj_bytes media_type = wj_get_bytes(&text, header - (sizeof base64_mark - 2));
  expect_word(&text, base64_mark);
  if (!is_media_type(media_type)) wj_fail(&text, WJ_INVALID_FORMAT);
  wj_bytes digits = wj_get_rest(&text);
  close_string(in, &text, offset);
  return (wj_data_uri){wj_as_text(media_type),
                       wj_decode_apart(in, digits, wj_decode_base64, offset)};
}

void wj_spell_data_uri(wj_cursor *out, wj_data_uri uri) {
  if (!is_media_type(wj_utf8(uri.media_type))) wj_fail(out, WJ_INVALID_FORMAT);
  wj_put_text(out, (wj_text){data_scheme, sizeof data_scheme - 1});
  wj_put_text(out, uri.media_type);
  wj_put_text(out, (wj_text){base64_mark, sizeof base64_mark - 1});
  size_t start = out->offset;
  wj_put_bytes(out, uri.data);
  wj_encode_base64(out, start);
}

static bool follows_hyphen(size_t index) { return index >= 4 && index <= 10 && index % 2 == 0; }

wj_uuid wj_scan_uuid(wj_cursor *in) {
  wj_cursor text;
  wj_uuid uuid;
  size_t offset = open_string(in, &text);
  for (size_t index = 0; index < sizeof uuid.bytes; index++) {
    if (follows_hyphen(index)) expect(&text, '-');
    uuid.bytes[index] = (uint8_t)get_number(&text, 2, 16, 255);
  }
  close_string(in, &text, offset);
  return uuid;
}

void wj_spell_uuid(wj_cursor *out, wj_uuid uuid, bool is_upper_case) {
  for (size_t index = 0; index < sizeof uuid.bytes; index++) {
    if (follows_hyphen(index)) wj_put_u8(out, '-');
    wj_put_u8(out, wj_hex_digit(uuid.bytes[index] / 16u, is_upper_case));
    wj_put_u8(out, wj_hex_digit(uuid.bytes[index] % 16u, is_upper_case));
  }
}

/* From 0000-01-01 to the first of a month. Month 13 is the next January. */
static uint32_t days_before(uint32_t year, uint32_t month) {
  /* Years that start in March have the leap day last. 400 more keep them positive. */
  uint32_t years = year + 400 - (month < 3), months = (month + 9) % 12;
  return years * 365 + years / 4 - years / 100 + years / 400 + (153 * months + 2) / 5 - 146037;
}

static uint32_t get_minutes(wj_cursor *text) {
  uint32_t hours = get_number(text, 2, 10, 23);
  expect(text, ':');
  return hours * 60 + get_number(text, 2, 10, 59);
}

static bool is_date(wj_date date) {
  return date.seconds >= -SECONDS_TO_1970 && date.seconds < SECONDS_TO_10000 - SECONDS_TO_1970 &&
         date.nanoseconds < 1000000000;
}

wj_date wj_scan_date(wj_cursor *in) {
  wj_cursor text;
  size_t offset = open_string(in, &text);
  uint32_t year = get_number(&text, 4, 10, 9999);
  expect(&text, '-');
  uint32_t month = get_number(&text, 2, 10, 12);
  expect(&text, '-');
  uint32_t day = get_number(&text, 2, 10, 31), days = days_before(year, month) + day - 1;
  if (month == 0 || day == 0 || days >= days_before(year, month + 1))
    wj_fail(&text, WJ_INVALID_FORMAT);
  expect(&text, 't');
  int64_t minutes = (int64_t)days * 1440 + get_minutes(&text);
  expect(&text, ':');
  wj_date date = {get_number(&text, 2, 10, 59), 0};
  if (take(&text, '.')) {
    for (unsigned place = 0; place < 9; place++) {
      bool has_digit = place == 0 || wj_is_digit(wj_peek(&text));
      date.nanoseconds = date.nanoseconds * 10 + (has_digit ? get_number(&text, 1, 10, 9) : 0);
    }
  }
  if (take(&text, '+')) {
    minutes -= get_minutes(&text);
  } else if (take(&text, '-')) {
    minutes += get_minutes(&text);
  } else {
    expect(&text, 'z');
  }
  date.seconds += minutes * 60 - SECONDS_TO_1970;
  if (!is_date(date)) wj_fail(&text, WJ_INVALID_FORMAT);
  close_string(in, &text, offset);
  return date;
}

static void put_number(wj_cursor *out, uint32_t value, size_t count, uint8_t after) {
  uint8_t *digits = wj_insert(out, out->offset, count);
  for (; digits != NULL && count > 0; value /= 10) digits[--count] = (uint8_t)('0' + value % 10);
  wj_put_u8(out, after);
}

void wj_spell_date(wj_cursor *out, wj_date date) {
  if (!is_date(date)) {
    wj_fail(out, WJ_OUT_OF_RANGE);
    return;
  }
  uint64_t rest = (uint64_t)(date.seconds + SECONDS_TO_1970);
  uint32_t second = wj_divide(&rest, 60), minutes = wj_divide(&rest, 1440);
  uint32_t days = (uint32_t)rest, year = days / 366, month = 12;
  while (days_before(year + 1, 1) <= days) year++;
  while (days_before(year, month) > days) month--;
  put_number(out, year, 4, '-');
  put_number(out, month, 2, '-');
  put_number(out, days - days_before(year, month) + 1, 2, 'T');
  put_number(out, minutes / 60, 2, ':');
  put_number(out, minutes % 60, 2, ':');
  put_number(out, second, 2, '.');
  size_t places = 9;
  for (; places > 3 && date.nanoseconds % 1000 == 0; places -= 3) date.nanoseconds /= 1000;
  put_number(out, date.nanoseconds, places, 'Z');
}
