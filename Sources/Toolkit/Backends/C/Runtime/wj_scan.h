/* Reading the values that JSON, CBOR and protobuf have in common. */
#ifndef WJ_SCAN_H
#define WJ_SCAN_H

#include "wj_tokens.h"

typedef enum wj_kind {
  WJ_NO_KIND = 0,
  WJ_NULL = 1,
  WJ_BOOL = 2,
  WJ_NUMBER = 4,
  WJ_STRING = 8,
  WJ_ARRAY = 16,
  WJ_OBJECT = 32,
  /* Bytes, a tag, or another item that JSON lacks. */
  WJ_ITEM = 64
} wj_kind;

/* An array, which is empty; null; or one of those below. */
typedef struct wj_constant {
  wj_kind kind;
  /* A string, or a number as JSON spells it. */
  wj_text text;
  /* A bool, a number as a double, or the number of a tag. */
  uint64_t bits;
  /* What the tag holds. */
  const struct wj_constant *content;
} wj_constant;

/* An open array or object. */
typedef struct wj_nest {
  size_t start;
  /* How many elements have been reached, and in CBOR how many there are. */
  size_t count, stated;
  bool is_object;
} wj_nest;

/* The steps that a format has. Each but `kind` reads what it names. */
typedef struct wj_syntax {
  /* Moves to the start of the next value. */
  wj_kind (*kind)(wj_cursor *in);
  void (*skip)(wj_cursor *in);
  void (*string)(wj_cursor *in, wj_token *token);
  bool (*boolean)(wj_cursor *in);
  wj_whole (*whole)(wj_cursor *in, size_t *offset);
  /* For a number or an item, which may be left unread if it is another. */
  bool (*is)(wj_cursor *in, const wj_constant *constant);
  void (*open)(wj_cursor *in, wj_nest *nest, bool is_object);
  /* Moves to the next element or member, or past the end. */
  bool (*more)(wj_cursor *in, wj_nest *nest);
  void (*key)(wj_cursor *in, wj_token *token);
  /* What the end of a measured document is to a reader who wants more. */
  wj_code cut_short;
  wj_format format;
} wj_syntax;

/* Starts a reader on all that is left. */
void wj_enter_document(wj_cursor *in, wj_cursor *inner, const wj_syntax *syntax);
bool wj_leave_document(wj_cursor *in, wj_cursor *inner);

/* Around a whole message in some bytes. Faults inside are reported at the offset of their value. */
void wj_enter_embedded(wj_cursor *in, wj_cursor *inner, wj_bytes bytes);
bool wj_leave_embedded(wj_cursor *in, wj_cursor *inner, size_t offset);

/* Refuses the next value for its type, or for a fault of its own. */
void wj_refuse_type(wj_cursor *in);

static inline void wj_skip_value(wj_cursor *in) { in->syntax->skip(in); }
static inline bool wj_scan_bool(wj_cursor *in) { return in->syntax->boolean(in); }
uint64_t wj_scan_unsigned(wj_cursor *in, unsigned width);
int64_t wj_scan_signed(wj_cursor *in, unsigned width);
wj_token wj_scan_token(wj_cursor *in);
wj_text wj_scan_text(wj_cursor *in);
wj_any wj_scan_any(wj_cursor *in);
wj_any wj_scan_object(wj_cursor *in);

bool wj_scan_is(wj_cursor *in, const wj_constant *constant);
void wj_expect_constant(wj_cursor *in, const wj_constant *constant);

static inline wj_nest wj_begin_array(wj_cursor *in) {
  wj_nest array;
  in->syntax->open(in, &array, false);
  return array;
}

static inline bool wj_next_element(wj_cursor *in, wj_nest *array) {
  return in->syntax->more(in, array);
}

/* A string that is all of a binary field, with no quotes. */
extern const wj_syntax wj_word;

#endif
