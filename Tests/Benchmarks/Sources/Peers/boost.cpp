// MQTT 5 through Boost.MQTT5's decoders, which copy the fields out.
#include <boost/mqtt5/impl/codecs/message_decoders.hpp>

#include "peers.h"

namespace decoders = boost::mqtt5::decoders;

uint64_t boost_decode(Messages messages) {
  enum { PUBLISH = 3, PUBACK = 4, SUBSCRIBE = 8, SUBACK = 9 };
  // It reads through the iterators of a std::string, which in libstdc++ wrap a pointer.
  decoders::byte_citer input(reinterpret_cast<const char *>(messages.bytes));
  const auto end = input + messages.size;
  uint64_t sum = 0;
  while (input < end) {
    const auto [first, length] = decoders::decode_fixed_header(input, end).value();
    const auto next = input + length;
    const int type = first >> 4;
    if (type == PUBLISH) {
      const auto [topic, id, flags, properties, payload] =
          decoders::decode_publish(first, length, input).value();
      sum += id.value_or(0) + (flags >> 1 & 3) + (topic.size() << 16) + (payload.size() << 32);
    } else if (length >= 2) {
      sum += decoders::decode_packet_id(input).value();
      if (type == PUBACK) decoders::decode_puback(length - 2, input).value();
      if (type == SUBSCRIBE) decoders::decode_subscribe(length - 2, input).value();
      if (type == SUBACK) decoders::decode_suback(length - 2, input).value();
    }
    sum += 1;
    input = next;
  }
  return sum;
}
