// What the two simdjson contestants share.
#pragma once

#include <simdjson.h>

#include <cstring>
#include <optional>
#include <string>

#include "peers.h"

namespace json = simdjson::ondemand;

/// The twin of Digest.swift.
struct Digest {
  uint64_t sum = 0;

  void add(uint64_t word) { sum = (sum ^ word) * 0x100000001B3 + 1; }
  void add(int64_t number) { add(uint64_t(number)); }
  void add(bool flag) { add(uint64_t(flag)); }
  void add(double number) {
    uint64_t bits;
    std::memcpy(&bits, &number, 8);
    add(bits);
  }
  void add(const std::string &bytes) {
    for (unsigned char byte : bytes) add(uint64_t(byte));
  }
  template <class Value> void add(const std::optional<Value> &value) {
    if (value) add(*value);
  }
};

/// Calls `visit(key, value)` for each member. Keys compare as they are spelled, which is fastest.
template <class Visit> inline void members(json::object object, Visit visit) {
  for (json::field field : object) visit(field.key(), field.value());
}

template <class Value> uint64_t decode_each(Messages messages, bool digests) {
  static json::parser parser;
  Digest digest;
  for (size_t index = 0, start = 0; index < messages.count; start = messages.ends[index++]) {
    const size_t size = messages.ends[index] - start;
    json::document document =
        parser.iterate(messages.bytes + start, size, size + simdjson::SIMDJSON_PADDING);
    const Value value(document.get_object());
    // The compiler must take it that the whole value is read.
    asm volatile("" : : "r"(&value) : "memory");
    if (digests) value.add_to(digest);
  }
  return digest.sum;
}
