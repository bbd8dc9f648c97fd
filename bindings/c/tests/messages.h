/* Every way to sign a message of one SCHEME, whatever its length, and whether or not it changes. */

/* A batch has the message between two others, which must get their signatures in any case. */
static curtsig_status OUR(sign_in_way)(int way, uint8_t *signature, const LIB(signing_key) *key,
                                       const uint8_t *message, size_t len) {
    const curtsig_slice messages[] = {{(const uint8_t *)"a", 1}, {message, len}, {NULL, 0}};
    uint8_t batch[3][SIZE], alone[SIZE];
    curtsig_status (*sign)(uint8_t *, const LIB(signing_key) *, const uint8_t *, size_t) = LIB(sign);
    curtsig_status status;
    memset(signature, 1, SIZE);
    memset(batch, 1, sizeof batch);
    switch (way) {
    case 0:
        return LIB(sign)(signature, key, message, len);
    case 1:
        status = LIB(sign_batch)((uint8_t *)batch, key, messages, 3);
        break;
#if QDSA
    case 2:
        return LIB(sign_strict)(signature, key, message, len);
    default:
        status = LIB(sign_batch_strict)((uint8_t *)batch, key, messages, 3);
        sign = LIB(sign_strict);
#else
    default:
        return LIB(sign_hedged)(signature, key, message, len, (const uint8_t *)"seed", (size_t)way);
#endif
    }
    for (size_t i = 0; i < 3; i += 2) {
        OK(sign(alone, key, messages[i].data, messages[i].len));
        CHECK(memcmp(alone, batch[i], SIZE) == 0);
    }
    memcpy(signature, batch[1], SIZE);
    return status;
}

static void OUR(test_changes)(const LIB(signing_key) *key) {
    enum { LONG = 20000 };
    static const uint8_t zeros[LONG] = {0};
    uint8_t signature[SIZE], honest[SIZE];
    for (int way = 0; way < 4; way++) {
        /* A short message is read once. */
        OK(OUR(sign_in_way)(way, honest, key, zeros, 32));
        OK(OUR(sign_in_way)(way, signature, key, start_changing(32), 32));
        CHECK(stop_changing() == 1 && memcmp(signature, honest, SIZE) == 0);

        FAILS(MESSAGE_CHANGED, OUR(sign_in_way)(way, signature, key, start_changing(LONG), LONG));
        CHECK(stop_changing() == 2 && is_zero(signature, SIZE));
    }
}

/* The lengths lie around those at which the library stops copying, alone and in a batch. */
static void OUR(test_lengths)(const LIB(signing_key) *key, const LIB(verifying_key) *public_key) {
    static const size_t lengths[] = {7, 4095, 4096, 4097, 0, 8191, 1, 1, 8192, 0, 8193, 9001, 33};
    enum { COUNT = sizeof lengths / sizeof *lengths };
    uint8_t state = 0, batch[COUNT][SIZE], signature[SIZE];
    curtsig_slice messages[COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        uint8_t *text = (uint8_t *)malloc(1 + lengths[i]);
        if (!text) abort();
        counting_source(&state, text, 1 + lengths[i]);
        messages[i].data = text + 1;
        messages[i].len = lengths[i];
    }
    OK(LIB(sign_batch)((uint8_t *)batch, key, messages, COUNT));
    for (size_t i = 0; i < COUNT; i++) {
        for (int way = 3; way >= 0; way--) {
            OK(OUR(sign_in_way)(way, signature, key, messages[i].data, lengths[i]));
            OK(LIB(verify)(public_key, messages[i].data, lengths[i], signature, SIZE));
        }
        CHECK(memcmp(signature, batch[i], SIZE) == 0);
        free((void *)(messages[i].data - 1));
    }
}

static void OUR(test_messages)(const LIB(signing_key) *key, const LIB(verifying_key) *public_key) {
    OUR(test_changes)(key);
    OUR(test_lengths)(key, public_key);
}
