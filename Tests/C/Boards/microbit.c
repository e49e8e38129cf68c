/* A Cortex-M0, which faults on an unaligned load. The registers are those of the nRF51's manual. */
#include <string.h>

#include "board.h"

#define UART(offset) (*(volatile uint32_t *)(0x40002000 + (offset)))
enum { START_RX = 0, START_TX = 8, RX_READY = 0x108, TX_READY = 0x11C };
enum { ENABLE = 0x500, RX_DATA = 0x518, TX_DATA = 0x51C };

extern uint8_t data_start[], data_end[], data_image[], bss_end[], stack_top[];
int main(void);

void board_start(void) {
  UART(ENABLE) = 4;
  UART(START_RX) = UART(START_TX) = 1;
}

uint8_t board_get(void) {
  while (!UART(RX_READY)) continue;
  UART(RX_READY) = 0;
  return (uint8_t)UART(RX_DATA);
}

void board_put(uint8_t byte) {
  UART(TX_DATA) = byte;
  while (!UART(TX_READY)) continue;
  UART(TX_READY) = 0;
}

/* Semihosting's call for an application that exits with a status. */
void board_stop(int status) {
  uint32_t block[] = {0x20026, (uint32_t)status};
  register uint32_t operation __asm__("r0") = 0x20;
  register uint32_t *argument __asm__("r1") = block;
  __asm__ volatile("bkpt 0xab" : : "r"(operation), "r"(argument) : "memory");
}

static void fault(void) { board_stop(99); }

void reset(void) {
  memcpy(data_start, data_image, (size_t)(data_end - data_start));
  memset(data_end, 0, (size_t)(bss_end - data_end));
  board_stop(main());
}

__attribute__((section(".vectors"), used)) static const struct {
  uint8_t *stack;
  void (*handlers[3])(void);
} vectors = {stack_top, {reset, fault, fault}};
