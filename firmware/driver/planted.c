/* Faults that the checks must find before their verdict counts. */

#include <stdint.h>

static volatile uint8_t table[4];

int planted_branch(const uint8_t *secret) {
    for (uint8_t rounds = *secret & 3; rounds > 0; rounds--) {
        __asm__ volatile("nop");
    }
    return 0;
}

int planted_index(const uint8_t *secret) {
    table[*secret & 3] = 1;
    return 0;
}

int planted_division(const uint8_t *secret) {
    table[0] = (uint8_t)(1000u / (*secret | 1u));
    return 0;
}

/* Loads by an instruction that needs alignment on this CPU, if it has any. */
int planted_word_access(const uint8_t *bytes) {
#if defined(__thumb2__)
    __asm__ volatile("ldrd r2, r3, [%0]" : : "l"(bytes) : "r2", "r3");
#elif defined(__thumb__)
    __asm__ volatile("ldr r2, [%0]" : : "l"(bytes) : "r2");
#endif
    return bytes == 0;
}

/* Changes a register that a function must preserve. */
int planted_clobber(void) {
#ifdef __AVR__
    __asm__ volatile("inc r9");
#else
    __asm__ volatile("mov r9, sp");
#endif
    return 0;
}
