// The BLE values as a firmware author would decode them: by hand, with every length checked.
#include <stdlib.h>

#include "peers.h"

void escape(void *value) { (void)value; }

static inline uint16_t u16(const uint8_t *bytes) { return bytes[0] | bytes[1] << 8; }

typedef struct {
  bool is_ping;
  uint32_t timestamp;
  uint8_t temperature;
} Response;

static inline bool decode_response(const uint8_t *bytes, size_t size, Response *response) {
  if (size < 1) return false;
  response->is_ping = bytes[0] == 0x81;
  if (response->is_ping) return size == 1;
  if (bytes[0] != 0x02 || size != 6) return false;
  response->timestamp = u16(bytes + 1) | (uint32_t)u16(bytes + 3) << 16;
  response->temperature = bytes[5];
  return true;
}

uint64_t plain_responses(Messages messages) {
  uint64_t sum = 0;
  for (size_t index = 0, start = 0; index < messages.count; start = messages.ends[index++]) {
    Response response;
    if (!decode_response(messages.bytes + start, messages.ends[index] - start, &response)) abort();
    sum += response.is_ping ? 1 : (uint64_t)response.timestamp + response.temperature;
  }
  return sum;
}

typedef struct {
  bool contact_detected, contact_supported;
  uint16_t rate, energy;
  const uint8_t *intervals;
  size_t interval_count;
} HeartRate;

static inline bool decode_heart_rate(const uint8_t *bytes, size_t size, HeartRate *value) {
  if (size < 1) return false;
  const uint8_t flags = bytes[0];
  *value = (HeartRate){.contact_detected = flags & 2, .contact_supported = flags & 4};
  size_t offset = flags & 1 ? 3 : 2;
  if (size < offset) return false;
  value->rate = flags & 1 ? u16(bytes + 1) : bytes[1];
  if (flags & 8) {
    if (size - offset < 2) return false;
    value->energy = u16(bytes + offset);
    offset += 2;
  }
  if (!(flags & 16)) return offset == size;
  value->intervals = bytes + offset;
  value->interval_count = (size - offset) / 2;
  return offset < size && (size - offset) % 2 == 0;
}

uint64_t plain_heart_rates(Messages messages) {
  uint64_t sum = 0;
  for (size_t index = 0, start = 0; index < messages.count; start = messages.ends[index++]) {
    HeartRate value;
    if (!decode_heart_rate(messages.bytes + start, messages.ends[index] - start, &value)) abort();
    sum += value.rate + value.energy + value.contact_detected + value.contact_supported;
    for (size_t beat = 0; beat < value.interval_count; beat++) {
      const union { double seconds; uint64_t bits; } interval = {u16(value.intervals + 2 * beat) / 1024.0};
      sum += interval.bits;
    }
  }
  return sum;
}
