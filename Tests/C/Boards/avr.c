/* An ATmega1284P, whose int has 16 bits and whose double has 32. As simavr takes no input, that
 * lies in flash. */
#include <avr/interrupt.h>
#include <avr/io.h>
#include <avr/pgmspace.h>
#include <avr/sleep.h>

#include "board.h"

static const uint8_t input[] PROGMEM = {
#include "input.inc"
};

void board_start(void) { UCSR0B = 1 << TXEN0; }

uint8_t board_get(void) {
  static uint16_t next;
  return pgm_read_byte(&input[next++]);
}

static void put(uint8_t byte) {
  while ((UCSR0A & 1 << UDRE0) == 0) continue;
  UDR0 = byte;
}

/* In hex, as simavr shows nothing but lines of ASCII. */
void board_put(uint8_t byte) {
  put((uint8_t) "0123456789abcdef"[byte / 16]);
  put((uint8_t) "0123456789abcdef"[byte % 16]);
  if (byte == '\n') put('\n');
}

void board_stop(int status) {
  (void)status;
  cli();
  sleep_mode();
}
