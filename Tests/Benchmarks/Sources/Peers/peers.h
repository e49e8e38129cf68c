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

uint64_t plain_responses(Messages messages);
uint64_t plain_heart_rates(Messages messages);

#ifdef __cplusplus
}
#endif
