// The sensor message through libcbor and nanopb, and the block through zlib.
#include <cbor.h>
#include <pb_decode.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "peers.h"
#include "sensors.pb.h"

static uint64_t bits(double number) {
  uint64_t word;
  memcpy(&word, &number, 8);
  return word;
}

// It looks at no key, which a real reader would have to.
static uint64_t sum_of(const cbor_item_t *item) {
  if (cbor_isa_uint(item)) return cbor_get_int(item);
  if (cbor_is_float(item)) return bits(cbor_float_get_float(item));
  if (!cbor_isa_map(item)) return cbor_get_bool(item);
  uint64_t sum = 0;
  for (size_t index = 0; index < cbor_map_size(item); index++) sum += sum_of(cbor_map_handle(item)[index].value);
  return sum;
}

uint64_t libcbor_sensors(Messages messages) {
  uint64_t sum = 0;
  for (size_t index = 0, start = 0; index < messages.count; start = messages.ends[index++]) {
    struct cbor_load_result result;
    cbor_item_t *item = cbor_load(messages.bytes + start, messages.ends[index] - start, &result);
    if (!item) abort();
    sum += sum_of(item);
    cbor_decref(&item);
  }
  return sum;
}

static uint64_t vector(Vector value) { return bits(value.x) + bits(value.y) + bits(value.z); }

uint64_t nanopb_sensors(Messages messages) {
  uint64_t sum = 0;
  for (size_t index = 0, start = 0; index < messages.count; start = messages.ends[index++]) {
    pb_istream_t input = pb_istream_from_buffer(messages.bytes + start, messages.ends[index] - start);
    Sensors value;
    if (!pb_decode(&input, Sensors_fields, &value)) abort();
    sum += value.timestamp + value.proximity + value.battery + vector(value.acceleration) + vector(value.gps) +
           vector(value.gravity) + vector(value.field) + vector(value.orientation) + vector(value.rotation) +
           bits(value.altitude.pressure) + bits(value.altitude.relative);
  }
  return sum;
}

uint64_t zlib_blocks(Messages messages) {
  uint64_t sum = 0;
  for (size_t index = 0, start = 0; index < messages.count; start = messages.ends[index++]) {
    uint32_t stated;
    memcpy(&stated, messages.bytes + start + 1024, 4);
    if (crc32(0, messages.bytes + start, 1024) != stated) abort();
    sum += messages.bytes[start];
  }
  return sum;
}
