#include "Meter.wire.h"

wj_code hand_decode(meter_reading *value, const uint8_t *bytes, size_t size);
wj_code hand_encode(const meter_reading *value, uint8_t *buffer, size_t capacity);
