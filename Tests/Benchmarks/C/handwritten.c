/* Meter.Reading as one would write it by hand, with the same checks but no offset in errors. */
#include "handwritten.h"

static uint16_t get16(const uint8_t *bytes) { return (uint16_t)(bytes[0] | bytes[1] << 8); }
static uint32_t get32(const uint8_t *bytes) {
  return get16(bytes) | (uint32_t)get16(bytes + 2) << 16;
}

static void put16(uint8_t *bytes, uint32_t value) {
  bytes[0] = (uint8_t)value;
  bytes[1] = (uint8_t)(value >> 8);
}

static void put32(uint8_t *bytes, uint32_t value) {
  put16(bytes, value);
  put16(bytes + 2, value >> 16);
}

static wj_code check(const meter_reading *value) {
  if (value->temperature < -4000 || value->temperature > 12500) return WJ_OUT_OF_RANGE;
  if (value->humidity > 10000 || value->battery > 100) return WJ_OUT_OF_RANGE;
  return (unsigned)value->mode > METER_MODE_CHARGING ? WJ_UNKNOWN_VALUE : WJ_OK;
}

wj_code hand_decode(meter_reading *value, const uint8_t *bytes, size_t size) {
  if (size != 16) return size < 16 ? WJ_TRUNCATED : WJ_TRAILING_BYTES;
  value->id = get16(bytes);
  value->timestamp = get32(bytes + 2);
  value->temperature = (int16_t)get16(bytes + 6);
  value->humidity = get16(bytes + 8);
  value->pressure = get32(bytes + 10);
  value->battery = bytes[14];
  value->mode = (meter_mode)(bytes[15] & 3);
  value->alarm = (bytes[15] & 4) != 0;
  return check(value);
}

wj_code hand_encode(const meter_reading *value, uint8_t *buffer, size_t capacity) {
  if (capacity < 16) return WJ_BUFFER_TOO_SMALL;
  put16(buffer, value->id);
  put32(buffer + 2, value->timestamp);
  put16(buffer + 6, (uint16_t)value->temperature);
  put16(buffer + 8, value->humidity);
  put32(buffer + 10, value->pressure);
  buffer[14] = value->battery;
  buffer[15] = (uint8_t)((unsigned)value->mode | (unsigned)value->alarm << 2);
  return check(value);
}
