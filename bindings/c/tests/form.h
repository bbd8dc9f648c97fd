/* Signs or verifies in every way of one FORM, plain or strict. The ways must not differ. */

#define WAY(name) FORM(LIB(name))

static outcome FORM(OUR(sign))(question *q, const LIB(signing_key) *key, size_t message) {
    uint8_t signature[1 + SIZE], batch[1 + 2 * SIZE];
    const curtsig_slice messages[] = {{NULL, 0}, q->args[message]};
    OK(WAY(sign)(signature + 1, key, ARG(message)));
    OK(WAY(sign_batch)(batch + 1, key, messages, 2));
    CHECK(memcmp(signature + 1, batch + 1 + SIZE, SIZE) == 0);
    /* Signing over the message is forbidden, but must not use a nonce for two challenges. */
    if (q->args[message].len > 0 && q->args[message].len <= SIZE) {
        memcpy(batch, q->args[message].data, q->args[message].len);
        OK(WAY(sign)(batch, key, batch, q->args[message].len));
        CHECK(memcmp(signature + 1, batch, SIZE) == 0);
    }
    return answer_with(q, signature + 1, SIZE, "");
}

static outcome FORM(OUR(verify))(const question *q, size_t message) {
    LIB(verifying_key) key;
    TRY(LIB(verifying_key_from_bytes)(&key, ARG(0)));
    curtsig_status status = WAY(verify)(&key, ARG(message), ARG(1));

    const LIB(verifying_key) *keys[] = {&key};
    bool valid = status != CURTSIG_OK;
    CHECK(WAY(verify_batch)(&valid, keys, &q->args[message], &q->args[1], 1) == status);
    CHECK(valid == (status == CURTSIG_OK));

    LIB(stream) stream;
    if (WAY(stream_start)(&stream, &key, ARG(1)) == CURTSIG_OK) {
        const curtsig_slice all = q->args[message];
        size_t half = all.len / 2;
        OK(LIB(stream_update)(&stream, all.data, half));
        OK(LIB(stream_update)(&stream, half ? all.data + half : all.data, all.len - half));
        CHECK(LIB(stream_finish)(&stream) == status);
    } else {
        FAILS(INVALID_LENGTH, status);
    }

#ifndef FIRMWARE
    LIB(prepared_key) *prepared;
    OK(LIB(prepared_key_new)(&prepared, &key));
    CHECK(WAY(prepared_verify)(prepared, ARG(message), ARG(1)) == status);
    CHECK(WAY(prepared_verify_batch)(NULL, prepared, &q->args[message], &q->args[1], 1) == status);
    LIB(prepared_key_free)(prepared);
#endif
    return status == CURTSIG_OK ? ANSWERED : REJECTED;
}

#undef FORM
#undef WAY
