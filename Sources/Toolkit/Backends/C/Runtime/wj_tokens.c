#include "wj_tokens.h"

#include "wj_storage.h"
#include "wj_write.h"

typedef struct letters {
  wj_bytes piece, rest;
  wj_unpacker *unpack;
  uint8_t spare[4];
} letters;

static void begin_letters(letters *text, const wj_token *token) {
  text->piece = (wj_bytes){token->head, token->head_size};
  text->rest = token->body;
  text->unpack = token->unpack;
}

/* -1 at the end. */
static int next_letter(letters *text) {
  while (text->piece.size == 0) {
    if (text->rest.size == 0) return -1;
    if (text->unpack != NULL) {
      text->piece = text->unpack(&text->rest, text->spare);
    } else {
      text->piece = text->rest;
      text->rest.size = 0;
    }
  }
  text->piece.size--;
  return *text->piece.data++;
}

void wj_number_token(wj_token *token, uint8_t prefix, wj_whole number, size_t offset) {
  wj_plain_token(token, (wj_bytes){NULL, 0}, offset);
  if (prefix != 0) token->head[token->head_size++] = prefix;
  if (number.is_negative && number.magnitude > 0) token->head[token->head_size++] = '-';
  size_t count = wj_spell_digits(token->head + token->head_size, number.magnitude);
  token->head_size = (uint8_t)(token->head_size + count);
}

bool wj_parse_whole(wj_bytes digits, wj_whole *number) {
  *number = (wj_whole){0, digits.size > 0 && digits.data[0] == '-'};
  for (size_t index = number->is_negative; index < digits.size; index++) {
    uint8_t digit = wj_hex_value(digits.data[index]);
    if (digit > 9 || !wj_append_digit(&number->magnitude, 10, digit)) return false;
  }
  wj_token again;
  wj_number_token(&again, 0, *number, 0);
  return wj_token_is(&again, wj_as_text(digits));
}

int wj_compare_tokens(const wj_token *one, const wj_token *other) {
  letters left, right;
  begin_letters(&left, one);
  begin_letters(&right, other);
  for (;;) {
    int letter = next_letter(&left), difference = letter - next_letter(&right);
    if (difference != 0 || letter < 0) return difference;
  }
}

bool wj_token_is(const wj_token *token, wj_text text) {
  wj_token other;
  wj_plain_token(&other, wj_utf8(text), 0);
  return wj_compare_tokens(token, &other) == 0;
}

size_t wj_token_size(const wj_token *token) {
  if (token->unpack == NULL) return token->head_size + token->body.size;
  letters text;
  size_t size = 0;
  for (begin_letters(&text, token); next_letter(&text) >= 0;) size++;
  return size;
}

void wj_verify_token(wj_cursor *in, const wj_pattern *pattern, const wj_token *token) {
  const uint16_t *row = pattern->rows;
  letters text;
  begin_letters(&text, token);
  for (int letter; (letter = next_letter(&text)) >= 0;)
    row = wj_follow(pattern, row, (uint8_t)letter);
  if (row[0] != 1) wj_fail_at(in, WJ_INVALID_FORMAT, token->offset);
}

size_t wj_put_token(wj_cursor *out, const wj_token *token) {
  size_t start = out->offset;
  letters text;
  begin_letters(&text, token);
  for (int letter; (letter = next_letter(&text)) >= 0;) wj_put_u8(out, (uint8_t)letter);
  return start;
}

wj_text wj_keep(wj_cursor *in, const wj_token *token) {
  if (token->unpack == NULL && token->head_size == 0) return wj_as_text(token->body);
  letters text;
  size_t size = wj_token_size(token);
  uint8_t *copy = wj_allocate_bytes(in, size);
  if (copy == NULL) return (wj_text){NULL, 0};
  begin_letters(&text, token);
  for (size_t index = 0; index < size; index++) copy[index] = (uint8_t)next_letter(&text);
  return wj_as_text((wj_bytes){copy, size});
}

static bool spells(const uint8_t *name, const wj_token *token, bool is_any_case) {
  letters text;
  for (begin_letters(&text, token);; name++) {
    int letter = next_letter(&text);
    if (letter < 0 || *name >= WJ_END_BYTE) return letter < 0 && *name >= WJ_END_BYTE;
    if (letter != *name && !(is_any_case && wj_lower((uint8_t)letter) == wj_lower(*name))) {
      return false;
    }
  }
}

size_t wj_find_name(const char *names, const wj_token *token, unsigned options) {
  const uint8_t *name = (const uint8_t *)names;
  bool is_plain = token->unpack == NULL && token->head_size == 0;
  size_t index = 0;
  for (bool has_more = name != NULL; has_more; has_more = *name++ != WJ_END_BYTE) {
    const uint8_t *start = name;
    while (*name < WJ_END_BYTE) name++;
    bool may_fit = !is_plain || (size_t)(name - start) == token->body.size;
    if (may_fit && spells(start, token, (options & WJ_ANY_CASE) != 0)) return index;
    if (*name != WJ_OR_BYTE) index++;
  }
  return (options & WJ_OPEN) != 0 ? index : WJ_NONE;
}

size_t wj_find_text(const char *names, wj_text text, unsigned options) {
  wj_token token;
  wj_plain_token(&token, wj_utf8(text), 0);
  return wj_find_name(names, &token, options);
}

size_t wj_index_of(wj_cursor *in, const char *names, const wj_token *token, unsigned options) {
  size_t index = wj_find_name(names, token, options);
  if (index == WJ_NONE) wj_fail_at(in, WJ_UNKNOWN_VALUE, token->offset);
  return index;
}

bool wj_name_at(const char *names, size_t index, wj_text *name) {
  if (names == NULL) return false;
  for (; index > 0; names++) {
    if ((uint8_t)*names == WJ_END_BYTE) return false;
    if ((uint8_t)*names == WJ_NEXT_BYTE) index--;
  }
  for (*name = (wj_text){names, 0}; (uint8_t)names[name->size] < WJ_END_BYTE;) name->size++;
  return true;
}
