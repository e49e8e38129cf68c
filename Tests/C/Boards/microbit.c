/* A Cortex-M0, which faults on an unaligned load. It talks to the host by semihosting. */
#include <string.h>

#include "board.h"

enum { OPEN = 1, WRITE = 5, READ = 6, EXIT = 0x20, APPLICATION_EXIT = 0x20026 };

extern uint8_t data_start[], data_end[], data_image[], bss_end[], stack_top[];
int main(void);

static uintptr_t input, output;

static uintptr_t ask_host(uintptr_t operation, uintptr_t first, uintptr_t second, uintptr_t third) {
  uintptr_t block[] = {first, second, third};
  register uintptr_t result __asm__("r0") = operation;
  register uintptr_t *argument __asm__("r1") = block;
  __asm__ volatile("bkpt 0xab" : "+r"(result) : "r"(argument) : "memory");
  return result;
}

void board_start(void) {
  input = ask_host(OPEN, (uintptr_t) ":tt", 0, 3);
  output = ask_host(OPEN, (uintptr_t) ":tt", 4, 3);
}

uint8_t board_get(void) {
  uint8_t byte = 0;
  if (ask_host(READ, input, (uintptr_t)&byte, 1) != 0) board_stop(0);
  return byte;
}

void board_put(uint8_t byte) { ask_host(WRITE, output, (uintptr_t)&byte, 1); }

void board_stop(int status) { ask_host(EXIT, APPLICATION_EXIT, (uintptr_t)status, 0); }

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
