// The C and C++ contestants. Each returns the same checksum as its Swift rival, or aborts.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

/// Messages end to end. At least 64 readable bytes follow the last, which simdjson needs.
typedef struct {
  const uint8_t *bytes;
  size_t size;
  /// Where each message ends.
  const uint32_t *ends;
  size_t count;
} Messages;

/// Does nothing, which the Swift compiler cannot know.
void escape(void *value);

uint64_t aws_decode(Messages messages);
/// Decodes packets for `aws_encode`, in place of those that it held before.
void aws_hold(Messages messages);
size_t aws_encode(uint8_t *buffer, size_t capacity);

uint64_t boost_decode(Messages messages);

/// Without `digests` these only make the values, and return 0.
uint64_t simdjson_sensors(Messages messages, bool digests);
uint64_t simdjson_dialogs(Messages messages, bool digests);

uint64_t libcbor_sensors(Messages messages);
uint64_t nanopb_sensors(Messages messages);
uint64_t zlib_blocks(Messages messages);

/// The first release, in FirstRelease.swift.
uint64_t first_packets(const void *bytes, size_t size, bool is_version_5);
/// Decodes a sensor message for `first_encode`. At index 0 it forgets those that it held before.
void first_hold(const void *bytes, size_t size, size_t index);
/// Returns how many bytes the messages took.
uint64_t first_encode(void);

uint64_t plain_responses(Messages messages);
uint64_t plain_heart_rates(Messages messages);

#ifdef __cplusplus
}
#endif
