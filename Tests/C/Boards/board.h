/* What a program needs of an emulated board. */
#ifndef BOARD_H
#define BOARD_H

#include <stdint.h>

void board_start(void);
/* These stand for a UART, and wait for it. */
uint8_t board_get(void);
void board_put(uint8_t byte);
/* Ends the emulator. */
void board_stop(int status);

#endif
