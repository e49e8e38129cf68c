/* A wearable's firmware. Its radio hands it each write, and takes each notification, as a byte
 * with the size and then the value. It is the same for either version of the protocol. */
#include "Wearable.wire.h"
#include "board.h"

static const uint32_t now = 1700000123;
static const uint8_t body_temperature = 36;

static void notify(const wearable_response *response) {
  uint8_t bytes[WEARABLE_RESPONSE_MAX_SIZE];
  wj_report report;
  if (wearable_response_encode(response, bytes, sizeof bytes, &report) != WJ_OK) board_stop(1);
  board_put((uint8_t)report.size);
  for (size_t index = 0; index < report.size; index++) board_put(bytes[index]);
}

int main(void) {
  board_start();
  for (uint8_t temperature = body_temperature;;) {
    uint8_t bytes[UINT8_MAX], size = board_get();
    for (size_t index = 0; index < size; index++) bytes[index] = board_get();
    wearable_command command;
    if (wearable_command_decode(&command, bytes, size, NULL) != WJ_OK) continue;

    switch (command.kind) {
      case WEARABLE_COMMAND_TEST:
        notify(&(wearable_response){.kind = WEARABLE_RESPONSE_PING});
        break;
      case WEARABLE_COMMAND_RESET: temperature = body_temperature; break;
      case WEARABLE_COMMAND_READ_TEMP:
        notify(&(wearable_response){WEARABLE_RESPONSE_TEMPERATURE, {{now, temperature}}});
        break;
      case WEARABLE_COMMAND_WRITE_TEMP:
        if (command.as.write_temp.has_temperature) temperature = command.as.write_temp.temperature;
        break;
      default:
        /* Shutdown, which only v2 has. */
        return 0;
    }
  }
}
