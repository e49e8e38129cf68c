/* Each function proves one decoder, in all versions. */
#include "BLE.wire.h"
#include "Kettle.wire.h"
#include "Wearable.wire.h"
#include "proof.h"

#define PROVE(message, ...)                                                      \
  void prove_##message(void) {                                                   \
    size_t size, storage_size;                                                   \
    uint8_t *bytes = any_bytes(&size), *storage = any_bytes(&storage_size);      \
    unsigned version;                                                            \
    message value;                                                               \
    wj_report report;                                                            \
    wj_code code = message##_decode(&value, bytes, size, __VA_ARGS__);           \
    __CPROVER_assert(report.offset <= size, "the offset lies in the input");     \
    __CPROVER_assert(code != WJ_OK || report.size == size, "all has been read"); \
  }

PROVE(wearable_command, version, &report)
PROVE(wearable_response, version, &report)
PROVE(kettle_frame, version, &report)
PROVE(ble_battery_level, &report)
PROVE(ble_heart_rate_measurement, storage, storage_size, &report)
PROVE(ble_temperature_measurement, &report)
PROVE(ble_blood_pressure_measurement, &report)
PROVE(ble_current_time, &report)
PROVE(ble_csc_measurement, &report)
