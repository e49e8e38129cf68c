// MQTT 3.1.1 through aws-c-mqtt. The library exports its packet codec but installs no header for
// it, so the layouts here are those of the version that `run` pins.
#include <aws/common/array_list.h>
#include <aws/common/byte_buf.h>
#include <stdlib.h>

#include "peers.h"

enum { PUBLISH = 3, PUBACK = 4, SUBSCRIBE = 8, SUBACK = 9 };

/// Each of its packet structs is a prefix of this.
typedef struct {
  struct { int type; size_t remaining_length; uint8_t flags; } header;
  uint16_t id;
  union {
    struct { struct aws_byte_cursor topic, payload; };
    struct aws_array_list list;
  };
} Packet;

#define DECLARE(kind)                                                 \
  int aws_mqtt_packet_##kind##_decode(struct aws_byte_cursor *, Packet *); \
  int aws_mqtt_packet_##kind##_encode(struct aws_byte_buf *, const Packet *);
DECLARE(publish) DECLARE(ack) DECLARE(subscribe) DECLARE(suback) DECLARE(connection)
int aws_mqtt_packet_subscribe_init(Packet *, struct aws_allocator *, uint16_t id);
int aws_mqtt_packet_suback_init(Packet *, struct aws_allocator *, uint16_t id);

static inline int decode(struct aws_byte_cursor *input, Packet *packet) {
  switch (*input->ptr >> 4) {
    case PUBLISH: return aws_mqtt_packet_publish_decode(input, packet);
    case PUBACK: return aws_mqtt_packet_ack_decode(input, packet);
    case SUBSCRIBE:
      return aws_mqtt_packet_subscribe_init(packet, aws_default_allocator(), 0) ||
             aws_mqtt_packet_subscribe_decode(input, packet);
    case SUBACK:
      return aws_mqtt_packet_suback_init(packet, aws_default_allocator(), 0) ||
             aws_mqtt_packet_suback_decode(input, packet);
    default: return aws_mqtt_packet_connection_decode(input, packet);
  }
}

static inline int encode(struct aws_byte_buf *output, const Packet *packet) {
  switch (packet->header.type) {
    case PUBLISH: return aws_mqtt_packet_publish_encode(output, packet);
    case PUBACK: return aws_mqtt_packet_ack_encode(output, packet);
    case SUBSCRIBE: return aws_mqtt_packet_subscribe_encode(output, packet);
    case SUBACK: return aws_mqtt_packet_suback_encode(output, packet);
    default: return aws_mqtt_packet_connection_encode(output, packet);
  }
}

static inline void release(Packet *packet) {
  if (packet->header.type == SUBSCRIBE || packet->header.type == SUBACK)
    aws_array_list_clean_up(&packet->list);
}

uint64_t aws_decode(Messages messages) {
  struct aws_byte_cursor input = {.len = messages.size, .ptr = (uint8_t *)messages.bytes};
  uint64_t sum = 0;
  while (input.len > 0) {
    Packet packet;
    packet.id = 0;
    if (decode(&input, &packet)) abort();
    sum += packet.id + 1;
    if (packet.header.type == PUBLISH)
      sum += (packet.header.flags >> 1 & 3) + (packet.topic.len << 16) + (packet.payload.len << 32);
    release(&packet);
  }
  return sum;
}

static Packet *held;
static size_t held_count;

void aws_hold(Messages messages) {
  for (size_t index = 0; index < held_count; index++) release(&held[index]);
  free(held);
  held = calloc(held_count = messages.count, sizeof(Packet));
  struct aws_byte_cursor input = {.len = messages.size, .ptr = (uint8_t *)messages.bytes};
  for (size_t index = 0; index < held_count; index++)
    if (decode(&input, &held[index])) abort();
}

size_t aws_encode(uint8_t *buffer, size_t capacity) {
  struct aws_byte_buf output = aws_byte_buf_from_empty_array(buffer, capacity);
  for (size_t index = 0; index < held_count; index++)
    if (encode(&output, &held[index])) abort();
  return output.len;
}
