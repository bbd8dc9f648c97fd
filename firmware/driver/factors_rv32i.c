/* Replaces the compiler's product, which at opt-level z also scales indices. This one branches on
 * every bit of both factors, so a trace shows if either depends on a secret. */

#include <stdint.h>

__attribute__((noinline)) uint32_t __mulsi3(uint32_t a, uint32_t b) {
    uint32_t product = 0;
    for (uint32_t term = b; (a | b) != 0; a >>= 1, b >>= 1, term <<= 1) {
        if (a & 1) {
            __asm__ volatile("add %0, %0, %1" : "+r"(product) : "r"(term));
        }
        if (b & 1) {
            __asm__ volatile("nop");
        }
    }
    return product;
}

/* The secret changes one bit of a factor, and not its length. */
int planted_left_factor(const uint8_t *secret) {
    return __mulsi3(2 | (*secret & 1), 3) == 0;
}

int planted_right_factor(const uint8_t *secret) {
    return __mulsi3(3, 2 | (*secret & 1)) == 0;
}
