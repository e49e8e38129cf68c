/* Finds the messages in a stream, and passes over the junk between them. */
#ifndef WJ_CUTTING_H
#define WJ_CUTTING_H

#include "wj_cursor.h"

/* Starts a reader where a message should start. False if no bytes wait. The delimiter, which may
 * be empty, ends a stuffed frame and can stand nowhere inside one. */
bool wj_begin_cut(wj_stream *stream, wj_cursor *in, wj_report *report, wj_bytes delimiter);

/* Moves past what the reader found. False if there is nothing to tell of that. */
bool wj_end_cut(wj_stream *stream, wj_cursor *in, wj_bytes delimiter);

#endif
