/* Something for the bootloaders to start. */

#include "board.h"

int main(void) {
    static const char greeting[] = "the application runs\n";
    board_write(greeting, sizeof greeting - 1);
    return 0;
}
