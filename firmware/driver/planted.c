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

int planted_product(const uint8_t *secret) {
    uint32_t factor = *secret * 0x01010101u;
    table[0] = (uint8_t)((uint64_t)factor * factor >> 32);
    return 0;
}

/* Loads by an instruction that needs alignment on this CPU, if it has any. */
int planted_word_access(const uint8_t *bytes) {
#if defined(__thumb2__)
    __asm__ volatile("ldrd r2, r3, [%0]" : : "l"(bytes) : "r2", "r3");
#elif defined(__thumb__)
    __asm__ volatile("ldr r2, [%0]" : : "l"(bytes) : "r2");
#elif defined(__riscv)
    __asm__ volatile("lw t0, 0(%0)" : : "r"(bytes) : "t0");
#endif
    return bytes == 0;
}

/* Changes a register that a function must preserve. */
int planted_clobber(void) {
#if defined(__AVR__)
    __asm__ volatile("inc r9");
#elif defined(__riscv)
    __asm__ volatile("mv s9, sp");
#else
    __asm__ volatile("mov r9, sp");
#endif
    return 0;
}

/* Leaves one byte of a secret just below its caller's frame. */
int planted_copy(const uint8_t *secret) {
    volatile uint8_t copy = *secret;
    (void)copy;
    return 0;
}

/* Has the name of the library's wipe, and goes far below what was used. */
int planted_wipe_to(void) {
    volatile uint8_t zeros[256];
    for (unsigned i = 0; i < sizeof zeros; i++) {
        zeros[i] = 0;
    }
    return 0;
}

__attribute__((noinline)) static void copy_deeply(const uint8_t *secret) {
    volatile uint8_t copies[128];
    copies[0] = *secret;
    (void)copies;
}

__attribute__((noinline)) void planted_short_wipe_to(void) {
    volatile uint8_t zero = 0;
    (void)zero;
}

/* Leaves a byte of a secret below the end of its wipe. */
int planted_deep_copy(const uint8_t *secret) {
    copy_deeply(secret);
    planted_short_wipe_to();
    return 0;
}
