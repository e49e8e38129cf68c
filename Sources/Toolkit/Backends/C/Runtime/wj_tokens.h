/* Strings that are still in the input, and the tables of names that they are looked up in. */
#ifndef WJ_TOKENS_H
#define WJ_TOKENS_H

#include "wj_integers.h"
#include "wj_text.h"

/* Gives the next piece of a string that does not stand in one, which may be put into `spare`. */
typedef wj_bytes wj_unpacker(wj_bytes *rest, uint8_t spare[4]);

/* Checked UTF-8: the head, then what the body spells. */
typedef struct wj_token {
  wj_bytes body;
  /* NULL if the body is the text itself. */
  wj_unpacker *unpack;
  size_t offset;
  /* The digits of an integer key, or the sign that a text key has twice. */
  uint8_t head_size, head[WJ_MOST_DIGITS + 2];
} wj_token;

static inline void wj_plain_token(wj_token *token, wj_bytes body, size_t offset) {
  token->body = body;
  token->unpack = NULL;
  token->offset = offset;
  token->head_size = 0;
}

/* With the prefix, unless that is zero. */
void wj_number_token(wj_token *token, uint8_t prefix, wj_whole number, size_t offset);
/* The number that such digits spell, if they are the plainest for it. */
bool wj_parse_whole(wj_bytes digits, wj_whole *number);

/* In the order of their bytes. */
int wj_compare_tokens(const wj_token *one, const wj_token *other);
bool wj_token_is(const wj_token *token, wj_text text);
size_t wj_token_size(const wj_token *token);
void wj_verify_token(wj_cursor *in, const wj_pattern *pattern, const wj_token *token);
/* Writes its text, and returns where that starts. */
size_t wj_put_token(wj_cursor *out, const wj_token *token);
/* It points into the input if it can, and else into storage. */
wj_text wj_keep(wj_cursor *in, const wj_token *token);

/* A table is one string: "left" WJ_NEXT "right" WJ_OR "starboard" WJ_END. UTF-8 has no such bytes.
 */
#define WJ_NEXT "\377"
#define WJ_OR "\376"
#define WJ_END "\375"
enum { WJ_NEXT_BYTE = 0xFF, WJ_OR_BYTE = 0xFE, WJ_END_BYTE = 0xFD };

enum { WJ_OPEN = 1, WJ_ANY_CASE = 2 };

/* The index of the name, or WJ_NONE. With WJ_OPEN, any other has the index after the last. */
size_t wj_find_name(const char *names, const wj_token *token, unsigned options);
size_t wj_find_text(const char *names, wj_text text, unsigned options);
/* The same, but a fault for WJ_NONE. */
size_t wj_index_of(wj_cursor *in, const char *names, const wj_token *token, unsigned options);
/* The first spelling at an index. False past the last. */
bool wj_name_at(const char *names, size_t index, wj_text *name);

#endif
