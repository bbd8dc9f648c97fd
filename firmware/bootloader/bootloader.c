/* The bootloader of src/main.rs, in C. */

#include <curtsig.h>

#include "board.h"

/* From `curtsig pubkey --raw` and `xxd -i`. */
static const uint8_t public_key[CURTSIG_PUBLIC_KEY_SIZE] = {
#include "public_key.inc"
};

enum { SLOT = 0x10000, IMAGE_SIZE = 0x10000 - CURTSIG_JQ255E_SIGNATURE_SIZE, PAGE_SIZE = 1024 };

static bool is_signed(const uint8_t *image, const uint8_t *signature) {
    curtsig_jq255e_verifying_key key;
    curtsig_jq255e_stream stream;
    if (curtsig_jq255e_verifying_key_from_bytes(&key, public_key, sizeof public_key) != CURTSIG_OK ||
        curtsig_jq255e_stream_start(&stream, &key, signature, CURTSIG_JQ255E_SIGNATURE_SIZE) !=
            CURTSIG_OK) {
        return false;
    }
    for (size_t done = 0; done < IMAGE_SIZE; done += PAGE_SIZE) {
        size_t len = IMAGE_SIZE - done < PAGE_SIZE ? IMAGE_SIZE - done : PAGE_SIZE;
        if (curtsig_jq255e_stream_update(&stream, image + done, len) != CURTSIG_OK) {
            return false;
        }
    }
    return curtsig_jq255e_stream_finish(&stream) == CURTSIG_OK;
}

/* A vector table starts with the stack pointer and the entry point. */
static void start(const uint32_t *vectors) {
    volatile uint32_t *vtor = (volatile uint32_t *)0xe000ed08;
    *vtor = (uintptr_t)vectors;
    __asm__ volatile("dsb; isb; msr msp, %0; bx %1" : : "r"(vectors[0]), "r"(vectors[1]) : "memory");
}

int main(void) {
    static const char refusal[] = "the image is refused\n";
    const uint8_t *image = (const uint8_t *)SLOT;
    if (is_signed(image, image + IMAGE_SIZE)) {
        start((const uint32_t *)SLOT);
    }
    board_write(refusal, sizeof refusal - 1);
    return 1;
}
