/* Answers the questions of one SCHEME. QDSA tells its family. */

#define FORM(name) name
#include "form.h"

#if QDSA

#define FORM(name) JOIN(name, _, strict)
#include "form.h"

static outcome OUR(answer_in_family)(question *q) {
    LIB(signing_key) key;
    LIB(dh_secret_key) ours;
    uint8_t bytes[32];
    if (asks(q, "sign") || asks(q, "sign-unequivocal") || asks(q, "sign-strict")) {
        TRY(LIB(signing_key_from_bytes)(&key, ARG(0)));
        return (asks(q, "sign-strict") ? OUR(sign_strict) : OUR(sign))(q, &key, 1);
    }
    if (asks(q, "verify")) return OUR(verify)(q, 2);
    if (asks(q, "verify-strict")) return OUR(verify_strict)(q, 2);
    if (asks(q, "dh-pubkey") || asks(q, "dh")) {
        TRY(LIB(dh_secret_key_from_bytes)(&ours, ARG(0)));
        TRY(asks(q, "dh") ? LIB(dh_agree)(bytes, &ours, ARG(1)) : LIB(dh_public_key)(bytes, &ours));
        return answer_with(q, bytes, 32, "");
    }
    return UNKNOWN;
}

#else

static outcome OUR(answer_in_family)(question *q) {
    uint8_t bytes[SIZE];
    if (asks(q, "sign")) {
        LIB(signing_key) key;
        TRY(LIB(signing_key_from_bytes)(&key, ARG(0)));
        if (!q->hash && q->args[1].len == 0) return OUR(sign)(q, &key, 3);
        TRY(q->hash ? LIB(sign_prehashed)(bytes, &key, q->hash, ARG(3), ARG(1))
                    : LIB(sign_hedged)(bytes, &key, ARG(3), ARG(1)));
        return answer_with(q, bytes, SIZE, "");
    }
    if (asks(q, "verify")) {
        if (!q->hash) return OUR(verify)(q, 3);
        LIB(verifying_key) key;
        TRY(LIB(verifying_key_from_bytes)(&key, ARG(0)));
        curtsig_status status = LIB(verify_prehashed)(&key, q->hash, ARG(3), ARG(1));
#ifndef FIRMWARE
        LIB(prepared_key) *prepared;
        OK(LIB(prepared_key_new)(&prepared, &key));
        CHECK(LIB(prepared_verify_prehashed)(prepared, q->hash, ARG(3), ARG(1)) == status);
        LIB(prepared_key_free)(prepared);
#endif
        return status == CURTSIG_OK ? ANSWERED : REJECTED;
    }
    if (asks(q, "ecdh")) {
        LIB(dh_secret_key) key;
        uint8_t plain[32];
        bool valid;
        TRY(LIB(dh_secret_key_from_bytes)(&key, ARG(0)));
        OK(LIB(dh_agree_hiding_failure)(bytes, &valid, &key, ARG(1)));
        CHECK((LIB(dh_agree)(plain, &key, ARG(1)) == CURTSIG_OK) == valid);
        CHECK(valid ? memcmp(plain, bytes, 32) == 0 : is_zero(plain, 32));
        return answer_with(q, bytes, 32, valid ? " ok" : " fail");
    }
    return UNKNOWN;
}

#endif

static outcome OUR(answer)(question *q) {
    if (!asks(q, "pubkey")) return OUR(answer_in_family)(q);
    LIB(signing_key) key;
    LIB(verifying_key) public_key;
    uint8_t bytes[32], direct[32];
    TRY(LIB(signing_key_from_bytes)(&key, ARG(0)));
    OK(LIB(verifying_key_from_signing_key)(&public_key, &key));
    OK(LIB(verifying_key_to_bytes)(bytes, &public_key));
    OK(LIB(signing_key_to_public_bytes)(direct, &key));
    CHECK(memcmp(bytes, direct, 32) == 0);
    return answer_with(q, bytes, 32, "");
}
