/* Values in the JSON form of the manual, for the adapter. */
#ifndef WJ_SHOW_H
#define WJ_SHOW_H

#include "wj_json_write.h"

void wj_show(wj_cursor *out, const char *text);
void wj_show_steps(wj_cursor *out, int64_t raw, int64_t multiplier, int64_t addend,
                   int64_t divisor);
void wj_show_float(wj_cursor *out, uint64_t bits, unsigned width);
void wj_show_medical_float(wj_cursor *out, wj_medical_float value);
void wj_show_bytes(wj_cursor *out, wj_bytes bytes);
void wj_show_uuid(wj_cursor *out, wj_uuid uuid);
void wj_show_address(wj_cursor *out, wj_address address);
void wj_show_date(wj_cursor *out, wj_date date);
void wj_show_data_uri(wj_cursor *out, wj_data_uri uri);
void wj_show_any(wj_cursor *out, wj_any value);

#endif
