#include "wj_cbor_read.h"

#include "wj_numbers.h"
#include "wj_read.h"

#define INDEFINITE 31

wj_head wj_cbor_head(wj_cursor *in) {
  size_t start = in->offset;
  uint32_t first = wj_get_u8(in);
  wj_head head = {first & 31, start, (wj_major)(first >> 5), (uint8_t)(first & 31)};
  if (head.form >= 24 && head.form <= 27) {
    head.argument = wj_get_long(in, (size_t)1 << (head.form - 24), WJ_BIG);
  }
  bool may_be_indefinite = head.major >= WJ_MAJOR_BYTES && head.major <= WJ_MAJOR_MAP;
  if (head.form > 27 && !(head.form == INDEFINITE && may_be_indefinite)) {
    wj_fail_at(in, WJ_INVALID_FORMAT, start);
  }
  return head;
}

static bool take(wj_cursor *in, uint8_t byte) {
  if (wj_peek(in) != byte) return false;
  in->offset++;
  return true;
}

bool wj_cbor_null(wj_cursor *in) { return take(in, WJ_CBOR_NULL); }

static wj_bytes next_chunk(wj_bytes *rest, uint8_t spare[4]) {
  (void)spare;
  wj_cursor in;
  wj_open(&in, rest->data, rest->size, NULL);
  wj_bytes piece = wj_get_bytes(&in, wj_size(wj_cbor_head(&in).argument));
  *rest = wj_ahead(&in);
  return piece;
}

/* The content of bytes or text. Only that of chunks is checked to be UTF-8. */
static void take_content(wj_cursor *in, wj_head head, wj_token *token) {
  size_t start = in->offset;
  if (head.form != INDEFINITE) {
    wj_plain_token(token, wj_get_bytes(in, wj_size(head.argument)), head.offset);
    return;
  }
  while (wj_ok(in) && !take(in, WJ_CBOR_STOP)) {
    wj_head chunk = wj_cbor_head(in);
    if (chunk.major != head.major || chunk.form == INDEFINITE) {
      wj_fail_at(in, WJ_INVALID_FORMAT, chunk.offset);
    }
    wj_bytes bytes = wj_get_bytes(in, wj_size(chunk.argument));
    if (head.major == WJ_MAJOR_TEXT && wj_utf8_fault(bytes) != WJ_NONE) {
      wj_fail_at(in, WJ_INVALID_UTF8, chunk.offset);
    }
  }
  wj_plain_token(token, wj_between(in, start, wj_ok(in) ? in->offset - 1 : start), head.offset);
  token->unpack = next_chunk;
}

static void take_text(wj_cursor *in, wj_head head, wj_token *token) {
  take_content(in, head, token);
  if (token->unpack == NULL && wj_utf8_fault(token->body) != WJ_NONE) {
    wj_fail_at(in, WJ_INVALID_UTF8, head.offset);
  }
}

static wj_kind kind_of(wj_cursor *in, wj_head head) {
  static const uint8_t kinds[] = {WJ_NUMBER, WJ_NUMBER, WJ_ITEM, WJ_STRING,
                                  WJ_ARRAY,  WJ_OBJECT, WJ_ITEM};
  if (head.major != WJ_MAJOR_SIMPLE) return (wj_kind)kinds[head.major];
  if (head.form == 24 && head.argument < 32) wj_fail_at(in, WJ_INVALID_FORMAT, head.offset);
  if (head.form > 24) return WJ_NUMBER;
  return head.form == 22 ? WJ_NULL : head.form == 20 || head.form == 21 ? WJ_BOOL : WJ_ITEM;
}

static wj_kind cbor_kind(wj_cursor *in) {
  wj_head head = wj_cbor_head(in);
  wj_kind kind = kind_of(in, head);
  wj_token token;
  if (head.major == WJ_MAJOR_BYTES || head.major == WJ_MAJOR_TEXT) take_content(in, head, &token);
  if (!wj_ok(in)) return WJ_NO_KIND;
  in->offset = head.offset;
  return kind;
}

static wj_head refused(wj_cursor *in, wj_head head) {
  if (wj_ok(in)) in->offset = head.offset;
  wj_refuse_type(in);
  return head;
}

static wj_head head_of(wj_cursor *in, wj_major major) {
  wj_head head = wj_cbor_head(in);
  return head.major == major ? head : refused(in, head);
}

static void cbor_string(wj_cursor *in, wj_token *token) {
  take_text(in, head_of(in, WJ_MAJOR_TEXT), token);
}

void wj_cbor_content(wj_cursor *in, wj_token *token) {
  take_content(in, head_of(in, WJ_MAJOR_BYTES), token);
  wj_count_level(in, token->offset);
}

wj_bytes wj_cbor_bytes(wj_cursor *in) {
  wj_token token;
  wj_cbor_content(in, &token);
  return wj_utf8(wj_keep(in, &token));
}

static bool cbor_bool(wj_cursor *in) {
  if (take(in, WJ_CBOR_TRUE)) return true;
  if (!take(in, WJ_CBOR_FALSE)) wj_refuse_type(in);
  return false;
}

static wj_number number_of(wj_cursor *in, wj_head head) {
  wj_number number = {0, head.argument, head.major == WJ_MAJOR_NEGATIVE, head.offset};
  if (head.major == WJ_MAJOR_SIMPLE && wj_ok(in)) {
    number.width = 8u << (head.form - 24);
    if (!wj_is_finite(number.bits, number.width)) wj_count_level(in, head.offset);
  }
  return number;
}

static wj_number take_number(wj_cursor *in) {
  wj_head head = wj_cbor_head(in);
  return number_of(in, kind_of(in, head) == WJ_NUMBER ? head : refused(in, head));
}

static wj_whole cbor_whole(wj_cursor *in, size_t *offset) {
  *offset = in->offset;
  return wj_number_to_whole(in, take_number(in));
}

float wj_cbor_f32(wj_cursor *in) {
  return wj_f32_of((uint32_t)wj_number_to_float(in, take_number(in), 32));
}

wj_f64 wj_cbor_f64(wj_cursor *in) { return wj_f64_of(wj_number_to_float(in, take_number(in), 64)); }

bool wj_cbor_enter_tag(wj_cursor *in, uint64_t number) {
  wj_head head = head_of(in, WJ_MAJOR_TAG);
  wj_count_level(in, head.offset);
  if (head.argument != number) wj_fail_at(in, WJ_WRONG_TYPE, head.offset);
  return wj_deepen(in);
}

static bool cbor_is(wj_cursor *in, const wj_constant *constant) {
  if (constant->kind == WJ_NUMBER) return wj_number_is(take_number(in), constant);
  wj_head head = wj_cbor_head(in);
  return head.major == WJ_MAJOR_TAG && head.argument == constant->bits &&
         wj_scan_is(in, constant->content);
}

/* A tag is taken for an array of one. */
static wj_nest nest_of(wj_cursor *in, wj_head head) {
  size_t stated = head.major == WJ_MAJOR_TAG ? 1 : wj_size(head.argument);
  if (stated == WJ_NONE) stated--;
  wj_count_level(in, head.offset);
  wj_deepen(in);
  return (wj_nest){head.offset, 0, head.form == INDEFINITE ? WJ_NONE : stated,
                   head.major == WJ_MAJOR_MAP};
}

static void cbor_open(wj_cursor *in, wj_nest *nest, bool is_object) {
  *nest = nest_of(in, head_of(in, is_object ? WJ_MAJOR_MAP : WJ_MAJOR_ARRAY));
}

static bool cbor_more(wj_cursor *in, wj_nest *nest) {
  if (nest->stated == WJ_NONE ? take(in, WJ_CBOR_STOP) : nest->count == nest->stated) {
    wj_rise(in);
    return false;
  }
  nest->count++;
  return wj_ok(in);
}

static void cbor_key(wj_cursor *in, wj_token *token) {
  static const char lowest[] = WJ_LOWEST_KEY;
  wj_head head = wj_cbor_head(in);
  if (head.major == WJ_MAJOR_TEXT) {
    take_text(in, head, token);
    wj_bytes rest = token->body, first = token->unpack == NULL ? rest : (wj_bytes){NULL, 0};
    while (first.size == 0 && rest.size > 0) first = next_chunk(&rest, NULL);
    if (first.size > 0 && (first.data[0] == '#' || first.data[0] == '$')) {
      token->head[token->head_size++] = first.data[0];
    }
  } else if (head.major == WJ_MAJOR_NEGATIVE && head.argument == UINT64_MAX) {
    wj_plain_token(token, wj_utf8((wj_text){lowest, sizeof lowest - 1}), head.offset);
  } else {
    bool is_negative = head.major == WJ_MAJOR_NEGATIVE;
    if (head.major > WJ_MAJOR_NEGATIVE) wj_fail_at(in, WJ_WRONG_TYPE, head.offset);
    wj_number_token(token, '#', (wj_whole){head.argument + is_negative, is_negative}, head.offset);
  }
}

static void cbor_skip(wj_cursor *in) {
  /* For each open level: how many elements are to come, and whether they have keys. */
  size_t left[WJ_MAX_DEPTH];
  uint8_t maps[WJ_MAX_DEPTH / 8 + 1] = {0};
  unsigned levels = 0;
  wj_token token;
  do {
    wj_head head = wj_cbor_head(in);
    wj_kind kind = kind_of(in, head);
    if (kind == WJ_NUMBER) number_of(in, head);
    if (kind == WJ_STRING) take_text(in, head, &token);
    if (head.major == WJ_MAJOR_BYTES) take_content(in, head, &token);
    if (kind == WJ_ITEM) wj_count_level(in, head.offset);
    if (head.major >= WJ_MAJOR_ARRAY && head.major <= WJ_MAJOR_TAG) {
      size_t stated = nest_of(in, head).stated;
      if (!wj_ok(in)) return;
      uint8_t bit = (uint8_t)(1u << levels % 8), *bits = &maps[levels / 8];
      *bits = (uint8_t)(kind == WJ_OBJECT ? *bits | bit : *bits & ~bit);
      left[levels++] = stated;
    }
    for (; levels > 0; levels--) {
      wj_nest nest = {0, 0, left[levels - 1], false};
      if (!cbor_more(in, &nest)) continue;
      if (nest.stated != WJ_NONE) left[levels - 1]--;
      if ((maps[(levels - 1) / 8] >> (levels - 1) % 8 & 1) != 0) cbor_key(in, &token);
      break;
    }
  } while (levels > 0);
}

const wj_syntax wj_cbor = {cbor_kind, cbor_skip, cbor_string, cbor_bool, cbor_whole,
                           cbor_is,   cbor_open, cbor_more,   cbor_key,  WJ_LENGTH_MISMATCH,
                           WJ_CBOR};

void wj_cbor_keep_member(wj_cursor *in, const wj_members *members, wj_pile kept) {
  uint8_t head = WJ_MAJOR_MAP << 5 | INDEFINITE;
  cbor_skip(in);
  if (wj_pile_size(in, kept) == 0) wj_push_bytes(in, (wj_bytes){&head, 1});
  wj_push_bytes(in, wj_since(in, members->key.offset));
}

wj_any wj_cbor_end_kept(wj_cursor *in, wj_pile kept) {
  uint8_t stop = WJ_CBOR_STOP;
  if (wj_pile_size(in, kept) > 0) wj_push_bytes(in, (wj_bytes){&stop, 1});
  size_t size = wj_pile_size(in, kept);
  return (wj_any){wj_end_pile(in, kept), size, WJ_CBOR};
}
