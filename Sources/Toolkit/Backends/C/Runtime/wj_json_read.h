/* Reading JSON: exactly RFC 8259 in well-formed UTF-8, with no half of a surrogate pair. */
#ifndef WJ_JSON_READ_H
#define WJ_JSON_READ_H

#include "wj_floats.h"
#include "wj_objects.h"
#include "wj_storage.h"

extern const wj_syntax wj_json;

/* Passes over white space, and returns where the next value starts. */
size_t wj_json_start(wj_cursor *in);
/* Reads a null if that is next. */
bool wj_json_null(wj_cursor *in);
float wj_json_f32(wj_cursor *in);
wj_f64 wj_json_f64(wj_cursor *in);
void wj_json_expect_end(wj_cursor *in);
/* A whole message counts with the white space around it. */
void wj_json_expect_size(wj_cursor *in, size_t most, size_t start);

/* Reads the value of the key at hand, and adds both to an object of kept members. */
void wj_json_keep_member(wj_cursor *in, const wj_members *members, wj_pile kept);
wj_any wj_json_end_kept(wj_cursor *in, wj_pile kept);

/* Around the JSON in a string. The first returns where that stands. */
size_t wj_enter_quoted(wj_cursor *in, wj_cursor *inner, bool allows_space);
bool wj_leave_quoted(wj_cursor *in, wj_cursor *inner, size_t offset);

#endif
