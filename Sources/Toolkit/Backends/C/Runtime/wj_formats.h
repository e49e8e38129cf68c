/* Values that travel as strings of a set form. The writers give the string's content alone. */
#ifndef WJ_FORMATS_H
#define WJ_FORMATS_H

#include "wj_scan.h"

/* The table has the word for true, then that for false. */
bool wj_scan_spelled_bool(wj_cursor *in, const char *words);
wj_bytes wj_scan_base64(wj_cursor *in);
wj_bytes wj_scan_hex(wj_cursor *in);
wj_data_uri wj_scan_data_uri(wj_cursor *in);
wj_uuid wj_scan_uuid(wj_cursor *in);
wj_date wj_scan_date(wj_cursor *in);

void wj_spell_data_uri(wj_cursor *out, wj_data_uri uri);
void wj_spell_uuid(wj_cursor *out, wj_uuid uuid, bool is_upper_case);
void wj_spell_date(wj_cursor *out, wj_date date);

#endif
