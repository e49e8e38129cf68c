/* Prints the nanoseconds that each decoder takes for a message. Each is in a file of its own, so
 * none is inlined here. The argument is the file of sensor messages. */
#define _POSIX_C_SOURCE 199309L
#include <cjson/cJSON.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "Cedalo.wire.h"
#include "handwritten.h"

enum { READINGS = 1024, MOST_SENSORS = 8000, ROUNDS = 60 };

static uint8_t readings[READINGS][METER_READING_MAX_SIZE], file[8 << 20];
static wj_bytes sensors[MOST_SENSORS];
static size_t sensor_count;

static void require(bool holds) {
  if (!holds) abort();
}

static double generated_readings(void) {
  uint32_t sum = 0;
  meter_reading value;
  for (size_t index = 0; index < 100 * READINGS; index++) {
    require(meter_reading_decode(&value, readings[index % READINGS], 16, NULL) == WJ_OK);
    sum += value.pressure;
  }
  return sum;
}

static double handwritten_readings(void) {
  uint32_t sum = 0;
  meter_reading value;
  for (size_t index = 0; index < 100 * READINGS; index++) {
    require(hand_decode(&value, readings[index % READINGS], 16) == WJ_OK);
    sum += value.pressure;
  }
  return sum;
}

static double generated_sensors(void) {
  double sum = 0;
  uint8_t storage[2048];
  cedalo_sensor_values value;
  for (size_t index = 0; index < sensor_count; index++) {
    wj_bytes text = sensors[index];
    require(cedalo_sensor_values_decode(&value, text.data, text.size, storage, sizeof storage,
                                        NULL) == WJ_OK);
    if (value.has_gps) sum += value.gps.latitude;
  }
  return sum;
}

/* It builds its tree and looks up one value, but checks no rule and fills no struct. */
static double cjson_sensors(void) {
  double sum = 0;
  for (size_t index = 0; index < sensor_count; index++) {
    cJSON *tree = cJSON_ParseWithLength((const char *)sensors[index].data, sensors[index].size);
    require(tree != NULL);
    const cJSON *position = cJSON_GetObjectItemCaseSensitive(tree, "GPS");
    if (position != NULL)
      sum += cJSON_GetObjectItemCaseSensitive(position, "Latitude")->valuedouble;
    cJSON_Delete(tree);
  }
  return sum;
}

static double now(void) {
  struct timespec time;
  clock_gettime(CLOCK_MONOTONIC, &time);
  return (double)time.tv_sec * 1e9 + (double)time.tv_nsec;
}

/* The two take turns, and each counts with its best round. They must agree on a sum of values. */
static void compare(double (*ours)(void), double (*theirs)(void), size_t count) {
  double best[2] = {1e18, 1e18}, sums[2];
  for (int round = 0; round < 2 * ROUNDS; round++) {
    double start = now();
    sums[round % 2] = round % 2 == 0 ? ours() : theirs();
    double time = (now() - start) / (double)count;
    if (time < best[round % 2]) best[round % 2] = time;
  }
  require(sums[0] == sums[1] && sums[0] != 0);
  printf("%.2f %.2f\n", best[0], best[1]);
}

int main(int count, char **arguments) {
  FILE *input = count > 1 ? fopen(arguments[1], "rb") : NULL;
  require(input != NULL);
  size_t size = fread(file, 1, sizeof file, input);
  for (const uint8_t *next = file; next < file + size && sensor_count < MOST_SENSORS;) {
    wj_bytes message = {next + 4, (size_t)(next[0] | next[1] << 8)};
    sensors[sensor_count++] = message;
    next = message.data + message.size;
  }
  for (uint32_t index = 0; index < READINGS; index++) {
    meter_reading value = {(uint16_t)index,
                           1700000000 + index,
                           (int16_t)(rand() % 16000 - 4000),
                           (uint16_t)(rand() % 10001),
                           (uint32_t)rand(),
                           (uint8_t)(rand() % 101),
                           (meter_mode)(rand() % 3),
                           rand() % 2 == 0};
    require(hand_encode(&value, readings[index], 16) == WJ_OK);
  }
  compare(generated_readings, handwritten_readings, 100 * READINGS);
  compare(generated_sensors, cjson_sensors, sensor_count);
  return 0;
}
