/* Writing compact JSON. Only what RFC 8259 demands is escaped. */
#ifndef WJ_JSON_WRITE_H
#define WJ_JSON_WRITE_H

#include "wj_floats.h"

bool wj_json_begin(wj_cursor *out, char bracket);
void wj_json_end(wj_cursor *out, char bracket);
/* Starts an element. */
void wj_json_separate(wj_cursor *out);
/* Starts a member whose key is given as it goes on the wire, with quotes and colon. */
void wj_json_member(wj_cursor *out, wj_bytes spelling);
void wj_json_put_key(wj_cursor *out, wj_text key);

void wj_json_put_bool(wj_cursor *out, bool value);
void wj_json_put_whole(wj_cursor *out, wj_whole number);
void wj_json_put_float(wj_cursor *out, uint64_t bits, unsigned width);
void wj_json_put_text(wj_cursor *out, wj_text text);
/* Makes a string of the text that was written since the start. */
void wj_json_wrap_text(wj_cursor *out, size_t start);

void wj_json_put_any(wj_cursor *out, wj_any value, bool is_object);
void wj_json_put_kept(wj_cursor *out, wj_any object, const char *keys);

#endif
