/* Input and output through the registers that dev/emulation/simavr_host.c watches. */

#include <avr/io.h>

#include "board.h"

void board_read(void *bytes, size_t len) {
    for (uint8_t *next = bytes; len > 0; len--) {
        *next++ = GPIOR0;
    }
}

void board_write(const void *bytes, size_t len) {
    for (const uint8_t *next = bytes; len > 0; len--) {
        GPIOR1 = *next++;
    }
}

void board_exit(int status) {
    for (;;) {
        GPIOR2 = (uint8_t)status;
    }
}

/* Takes the place of the endless loop that follows `main`. */
_Noreturn void exit(int status) {
    board_exit(status);
}
