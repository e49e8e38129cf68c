// A handwritten parser of valve.wire. The variable BUG turns on one planted fault.
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static bool bug(const char *name) {
  const char *chosen = getenv("BUG");
  return chosen && strcmp(chosen, name) == 0;
}

static unsigned crc(const uint8_t *data, size_t size) {
  unsigned sum = 0xFFFF;
  for (size_t i = 0; i < 8 * size; i++) {
    bool carries = ((sum >> 15) ^ (data[i / 8] >> (7 - i % 8))) & 1;
    sum = ((sum << 1) ^ (carries ? 0x1021 : 0)) & 0xFFFF;
  }
  return sum;
}

static char value[700];
static void *volatile kept;

static bool read_count(const uint8_t *part, size_t size) {
  uint64_t pulses = 0;
  if (size < 1 || size > 5) return false;
  for (size_t i = 0; i < size; i++) {
    if ((part[i] >= 0x80) != (i + 1 < size)) return false;
    pulses |= (uint64_t)(part[i] & 0x7F) << (7 * i);
  }
  if (bug("padding") && size > 1 && part[size - 1] == 0) return false;
  while (bug("loop") && pulses == UINT32_MAX) continue;
  snprintf(value, sizeof value, "{\"count\":{\"pulses\":%lu}}", (unsigned long)(uint32_t)pulses);
  return pulses <= UINT32_MAX || bug("overflow");
}

static bool read_order(unsigned tag, const uint8_t *part, size_t size) {
  if (tag == 1 && size == 4) {
    int seconds = bug("order") ? part[2] << 8 | part[3] : part[3] << 8 | part[2];
    snprintf(value, sizeof value, "{\"open\":{\"percent\":%d,\"seconds\":%d}}", part[0], seconds);
    return part[0] <= 100 + bug("range") && !(bug("reserved") && part[1]);
  }
  if (tag == 2 && size == 2) {
    int offset = part[1] << 8 | part[0];
    if (offset > 32767 && !bug("sign")) offset -= 65536;
    snprintf(value, sizeof value, "{\"trim\":{\"offset\":%d}}", offset);
    return true;
  }
  if (tag == 3) return read_count(part, size);
  if (tag != 4 || size < 1 || part[0] != size - 1) return false;
  if (bug("abort") && size > 33) abort();
  if (bug("print") && size == 1) puts("empty name");
  size_t end = (size_t)sprintf(value, "{\"label\":{\"name\":\"");
  for (size_t i = 1; i < size; i++) end += (size_t)sprintf(value + end, "%02x", part[i]);
  strcpy(value + end, "\"}}");
  return true;
}

bool wirejig_accepts(const uint8_t *data, size_t size) {
  if (size < 5 - 4 * (size_t)bug("overread")) return false;
  size_t length = data[1];
  if (bug("leak") && length == 3) kept = malloc(1);
  if (data[0] != 0xA5 && !bug("magic")) return false;
  if (length < 1 || size < length + 4 || (size > length + 4 && !bug("trailing"))) return false;
  unsigned check = (unsigned)(data[length + 3] << 8 | data[length + 2]);
  if (check != crc(data + 1, length + 1) && !bug("checksum")) return false;
  return read_order(data[2], data + 3, length - 1);
}

#ifdef ADAPTER
int main(void) {
  static char hex[1 << 16];
  static uint8_t data[1 << 15];
  while (scanf("%*s %*s %65535s", hex) == 1) {
    size_t size = 0;
    while (sscanf(hex + 2 * size, "%2hhx", &data[size]) == 1) size++;
    if (wirejig_accepts(data, size)) {
      printf("ok ? {\"order\":%s}\n", value);
    } else {
      puts("error");
    }
    fflush(stdout);
  }
}
#endif
