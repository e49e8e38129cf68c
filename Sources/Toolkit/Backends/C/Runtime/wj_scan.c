#include "wj_scan.h"

#include "wj_read.h"

void wj_enter_document(wj_cursor *in, wj_cursor *inner, const wj_syntax *syntax) {
  wj_enter(in, inner, wj_ahead(in));
  inner->syntax = syntax;
  inner->depth = 0;
}

bool wj_leave_document(wj_cursor *in, wj_cursor *inner) {
  wj_expect_end(inner);
  bool is_cut = inner->code == WJ_TRUNCATED && in->is_measured;
  if (!wj_ok(inner)) {
    wj_fail_at(in, is_cut ? inner->syntax->cut_short : (wj_code)inner->code,
               in->offset + inner->offset);
  }
  wj_get_rest(in);
  return wj_ok(in);
}

void wj_refuse_type(wj_cursor *in) {
  wj_kind kind = in->syntax->kind(in);
  size_t start = in->offset;
  bool is_read = kind < WJ_ARRAY;
  if (kind == WJ_STRING) {
    /* A string that seems to hold JSON is refused unread. */
    wj_cursor ahead = *in;
    wj_token token;
    ahead.syntax->string(&ahead, &token);
    is_read = token.body.size == 0 || (token.body.data[0] | 0x20) != '{';
  }
  if (is_read) wj_skip_value(in);
  wj_fail_at(in, WJ_WRONG_TYPE, start);
}

static uint64_t scan_integer(wj_cursor *in, unsigned width, bool is_signed) {
  size_t offset;
  wj_whole number = in->syntax->whole(in, &offset);
  return wj_fit(in, number, width, is_signed, offset);
}

uint64_t wj_scan_unsigned(wj_cursor *in, unsigned width) { return scan_integer(in, width, false); }

int64_t wj_scan_signed(wj_cursor *in, unsigned width) {
  return (int64_t)scan_integer(in, width, true);
}

wj_token wj_scan_token(wj_cursor *in) {
  wj_token token;
  in->syntax->string(in, &token);
  if (!wj_ok(in)) wj_plain_token(&token, (wj_bytes){NULL, 0}, 0);
  return token;
}

wj_text wj_scan_text(wj_cursor *in) {
  wj_token token = wj_scan_token(in);
  return wj_keep(in, &token);
}

wj_any wj_scan_any(wj_cursor *in) {
  in->syntax->kind(in);
  size_t start = in->offset;
  wj_skip_value(in);
  wj_bytes bytes = wj_since(in, start);
  return (wj_any){bytes.data, bytes.size, in->syntax->format};
}

wj_any wj_scan_object(wj_cursor *in) {
  if (in->syntax->kind(in) != WJ_OBJECT) wj_refuse_type(in);
  return wj_scan_any(in);
}

bool wj_scan_is(wj_cursor *in, const wj_constant *constant) {
  if (in->syntax->kind(in) != constant->kind) return false;
  switch (constant->kind) {
    case WJ_NULL: wj_skip_value(in); return true;
    case WJ_BOOL: return wj_scan_bool(in) == (constant->bits != 0);
    case WJ_STRING: {
      wj_token token = wj_scan_token(in);
      return wj_token_is(&token, constant->text);
    }
    case WJ_ARRAY: {
      wj_nest array = wj_begin_array(in);
      return !wj_next_element(in, &array);
    }
    default: return in->syntax->is(in, constant);
  }
}

void wj_expect_constant(wj_cursor *in, const wj_constant *constant) {
  in->syntax->kind(in);
  wj_cursor before = *in;
  if (wj_scan_is(in, constant)) return;
  *in = before;
  wj_skip_value(in);
  wj_fail_at(in, WJ_WRONG_CONSTANT, before.offset);
}

static void word_string(wj_cursor *in, wj_token *token) {
  if (wj_utf8_fault(wj_ahead(in)) != WJ_NONE) wj_fail(in, WJ_INVALID_UTF8);
  wj_plain_token(token, wj_get_rest(in), 0);
}

const wj_syntax wj_word = {.string = word_string, .cut_short = WJ_INVALID_JSON};

void wj_enter_embedded(wj_cursor *in, wj_cursor *inner, wj_bytes bytes) {
  wj_enter(in, inner, bytes);
  inner->nesting = 0;
}

bool wj_leave_embedded(wj_cursor *in, wj_cursor *inner, size_t offset) {
  wj_expect_end(inner);
  /* What is around the bytes is whole and sound, so no more input can help. */
  wj_code code = inner->code == WJ_TRUNCATED      ? WJ_LENGTH_MISMATCH
                 : inner->code == WJ_INVALID_JSON ? WJ_INVALID_FORMAT
                                                  : (wj_code)inner->code;
  return code == WJ_OK ? wj_ok(in) : wj_fail_at(in, code, offset);
}
