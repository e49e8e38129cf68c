/* Finds the messages in a stream, and passes over the junk between them. */
#ifndef WJ_CUTTING_H
#define WJ_CUTTING_H

#include "wj_cursor.h"

typedef struct wj_cut {
  wj_stream *stream;
  /* It may be empty. It ends a frame, and can stand nowhere inside one. */
  wj_bytes delimiter;
  /* What to decode next, and what came of that. */
  wj_bytes bytes;
  wj_code code;
  wj_report report;
  /* Those bytes are the start of more that wait. */
  bool is_start;
} wj_cut;

/* Both return whether there is something to decode. */
bool wj_begin_cut(wj_cut *cut, wj_stream *stream, wj_bytes delimiter);
bool wj_go_on_cutting(wj_cut *cut, wj_code code);
wj_code wj_end_cut(const wj_cut *cut, wj_report *report);

#endif
