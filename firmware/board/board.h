/* What a program has on each emulated board. The result of `main` is the emulator's exit status. */

#ifndef BOARD_H
#define BOARD_H

#include <stddef.h>

/* From the emulator's standard input, and to its standard output. */
void board_read(void *bytes, size_t len);
void board_write(const void *bytes, size_t len);

_Noreturn void board_exit(int status);

#endif
