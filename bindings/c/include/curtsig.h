/* curtsig: short, fast signatures and key agreement. MIT or Apache-2.0, at your option.
 *
 * Written by generate_header.py: do not edit.
 *
 * Each function is described once, and declared for each scheme that has it. Comments leave out the
 * prefix: `sign` stands for curtsig_jq255e_sign and its like.
 *
 * - Arguments come in one order: outputs, the key, the message, the signature, the rest. A length
 *   follows its pointer.
 * - Only CURTSIG_OK is success, and for a verification it means that the signature is good. After
 *   any other status the outputs are zeros (in a batch, those of the items that failed), and a
 *   struct that was an output is refused everywhere.
 * - Bytes and arrays may have any alignment, and may be null if their length or count is 0. No input
 *   may overlap an output. Nothing else may write an output during a call, or any input but a
 *   message that is being signed. On a microcontroller qDSA reads part of its signature back, and a
 *   change there can give away the key.
 * - You allocate the structs, anywhere. They own no memory, and may be copied. Their sizes are fixed
 *   for ever, but their contents suit only one build: store and send what `to_bytes` gives.
 * - Of a scheme's functions, only `prepared_key_new` uses the heap. There is nothing to initialise,
 *   and any number of threads may share whatever is passed as const.
 */

#ifndef CURTSIG_H
#define CURTSIG_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#if defined(__GNUC__)
#define CURTSIG_CHECKED __attribute__((warn_unused_result))
#else
#define CURTSIG_CHECKED
#endif

#define CURTSIG_VERSION "0.1.0"

/* In bytes. */
#define CURTSIG_SECRET_KEY_SIZE 32
#define CURTSIG_PUBLIC_KEY_SIZE 32
#define CURTSIG_KEY_PAIR_SIZE 160
#define CURTSIG_SHARED_SECRET_SIZE 32
#define CURTSIG_GLS254_SIGNATURE_SIZE 48
#define CURTSIG_JQ255E_SIGNATURE_SIZE 48
#define CURTSIG_JQ255S_SIGNATURE_SIZE 48
#define CURTSIG_DO255E_SIGNATURE_SIZE 64
#define CURTSIG_DO255S_SIGNATURE_SIZE 64
#define CURTSIG_QDSA25519_SIGNATURE_SIZE 64
#define CURTSIG_QDSA_KUMMER_SIGNATURE_SIZE 64

/* The most stack that a call needs, in bytes, in an optimised build. A function with `batch` in its
 * name needs the second, whatever the count. Your source of random bytes runs on top of the first. */
#define CURTSIG_STACK_SIZE 49152L
#define CURTSIG_BATCH_STACK_SIZE 114688L

/* The same on a little-endian microcontroller, in the `firmware` profile. Most calls need far less:
 * docs/embedded-figures.md has the figures of each scheme. */
#define CURTSIG_FIRMWARE_STACK_SIZE 4096

/* In its place, for firmware with the feature `tables`. */
#define CURTSIG_TABLES_FIRMWARE_STACK_SIZE 6144

/* CURTSIG_OK or an error. Later releases may add errors, so compare with CURTSIG_OK. */
typedef int curtsig_status;

/* Success, and nothing else. */
#define CURTSIG_OK 0
/* The signature does not belong to this message and key. */
#define CURTSIG_ERROR_INVALID_SIGNATURE (-1)
/* The bytes are not a secret key of this scheme. */
#define CURTSIG_ERROR_INVALID_SECRET_KEY (-2)
/* The bytes are not a public key of this scheme, or are a degenerate one. */
#define CURTSIG_ERROR_INVALID_PUBLIC_KEY (-3)
/* A key, signature or digest has the wrong length, or a length exceeds the address space. */
#define CURTSIG_ERROR_INVALID_LENGTH (-4)
/* The hash function is unknown, or the scheme has no identifier for it. */
#define CURTSIG_ERROR_UNSUPPORTED_HASH (-5)
/* The random source failed, or this build has none of its own. */
#define CURTSIG_ERROR_RANDOMNESS (-6)
/* A pointer is null where data is needed. */
#define CURTSIG_ERROR_NULL_POINTER (-7)
/* A struct does not have the alignment of its type. */
#define CURTSIG_ERROR_MISALIGNED (-8)
/* A struct was never set, is wiped or finished, or is of another type. */
#define CURTSIG_ERROR_UNINITIALIZED (-9)
/* A bug in the library. */
#define CURTSIG_ERROR_INTERNAL (-10)
/* The message changed while it was being signed, so there is no signature. */
#define CURTSIG_ERROR_MESSAGE_CHANGED (-11)
/* These bytes would load as another key. Store a key from `signing_key_from_x25519` with
 * `signing_key_to_x25519`, and any other with `signing_key_to_bytes`. */
#define CURTSIG_ERROR_KEY_ORIGIN (-12)
/* The bytes are not a stored key pair, or were changed. */
#define CURTSIG_ERROR_INVALID_KEY_PAIR (-13)
/* A stored key pair is of another scheme, for another purpose, or of a later version. */
#define CURTSIG_ERROR_OTHER_KEY_PAIR (-14)

/* The function that gave a digest. BLAKE2b has 64 bytes of output, and the other BLAKEs 32. do255e
 * and do255s have no identifier for BLAKE3. */
typedef int curtsig_hash;

#define CURTSIG_HASH_SHA224 1
#define CURTSIG_HASH_SHA256 2
#define CURTSIG_HASH_SHA384 3
#define CURTSIG_HASH_SHA512 4
#define CURTSIG_HASH_SHA512_224 5
#define CURTSIG_HASH_SHA512_256 6
#define CURTSIG_HASH_SHA3_224 7
#define CURTSIG_HASH_SHA3_256 8
#define CURTSIG_HASH_SHA3_384 9
#define CURTSIG_HASH_SHA3_512 10
#define CURTSIG_HASH_BLAKE2S 11
#define CURTSIG_HASH_BLAKE2B 12
#define CURTSIG_HASH_BLAKE3 13

/* A message, a signature or a peer's key in a batch. */
typedef struct curtsig_slice {
    const uint8_t *data;
    size_t len;
} curtsig_slice;

/* Writes `len` secret, random bytes and returns 0, or else returns anything else. It must return:
 * no longjmp, and no exception. */
typedef int (*curtsig_random_fn)(void *context, uint8_t *out, size_t len);

/* A secret key for signing. Wipe it after use. */
typedef struct curtsig_gls254_signing_key { uint64_t opaque[96]; } curtsig_gls254_signing_key;
typedef struct curtsig_jq255e_signing_key { uint64_t opaque[96]; } curtsig_jq255e_signing_key;
typedef struct curtsig_jq255s_signing_key { uint64_t opaque[96]; } curtsig_jq255s_signing_key;
typedef struct curtsig_do255e_signing_key { uint64_t opaque[96]; } curtsig_do255e_signing_key;
typedef struct curtsig_do255s_signing_key { uint64_t opaque[96]; } curtsig_do255s_signing_key;
typedef struct curtsig_qdsa25519_signing_key { uint64_t opaque[96]; } curtsig_qdsa25519_signing_key;
typedef struct curtsig_qdsa_kummer_signing_key { uint64_t opaque[96]; } curtsig_qdsa_kummer_signing_key;

/* A public key for verifying, decoded and checked. */
typedef struct curtsig_gls254_verifying_key { uint64_t opaque[40]; } curtsig_gls254_verifying_key;
typedef struct curtsig_jq255e_verifying_key { uint64_t opaque[40]; } curtsig_jq255e_verifying_key;
typedef struct curtsig_jq255s_verifying_key { uint64_t opaque[40]; } curtsig_jq255s_verifying_key;
typedef struct curtsig_do255e_verifying_key { uint64_t opaque[40]; } curtsig_do255e_verifying_key;
typedef struct curtsig_do255s_verifying_key { uint64_t opaque[40]; } curtsig_do255s_verifying_key;
typedef struct curtsig_qdsa25519_verifying_key { uint64_t opaque[40]; } curtsig_qdsa25519_verifying_key;
typedef struct curtsig_qdsa_kummer_verifying_key { uint64_t opaque[40]; } curtsig_qdsa_kummer_verifying_key;

/* A secret key for agreement. Wipe it after use. */
typedef struct curtsig_gls254_dh_secret_key { uint64_t opaque[24]; } curtsig_gls254_dh_secret_key;
typedef struct curtsig_jq255e_dh_secret_key { uint64_t opaque[24]; } curtsig_jq255e_dh_secret_key;
typedef struct curtsig_jq255s_dh_secret_key { uint64_t opaque[24]; } curtsig_jq255s_dh_secret_key;
typedef struct curtsig_do255e_dh_secret_key { uint64_t opaque[24]; } curtsig_do255e_dh_secret_key;
typedef struct curtsig_do255s_dh_secret_key { uint64_t opaque[24]; } curtsig_do255s_dh_secret_key;
typedef struct curtsig_qdsa25519_dh_secret_key { uint64_t opaque[24]; } curtsig_qdsa25519_dh_secret_key;
typedef struct curtsig_qdsa_kummer_dh_secret_key { uint64_t opaque[24]; } curtsig_qdsa_kummer_dh_secret_key;

/* The verification of a message that arrives in pieces. */
typedef struct curtsig_gls254_stream { uint64_t opaque[96]; } curtsig_gls254_stream;
typedef struct curtsig_jq255e_stream { uint64_t opaque[96]; } curtsig_jq255e_stream;
typedef struct curtsig_jq255s_stream { uint64_t opaque[96]; } curtsig_jq255s_stream;
typedef struct curtsig_do255e_stream { uint64_t opaque[96]; } curtsig_do255e_stream;
typedef struct curtsig_do255s_stream { uint64_t opaque[96]; } curtsig_do255s_stream;
typedef struct curtsig_qdsa25519_stream { uint64_t opaque[96]; } curtsig_qdsa25519_stream;
typedef struct curtsig_qdsa_kummer_stream { uint64_t opaque[96]; } curtsig_qdsa_kummer_stream;

/* A public key with a table. The library allocates it. */
typedef struct curtsig_gls254_prepared_key curtsig_gls254_prepared_key;
typedef struct curtsig_jq255e_prepared_key curtsig_jq255e_prepared_key;
typedef struct curtsig_jq255s_prepared_key curtsig_jq255s_prepared_key;
typedef struct curtsig_do255e_prepared_key curtsig_do255e_prepared_key;
typedef struct curtsig_do255s_prepared_key curtsig_do255s_prepared_key;
typedef struct curtsig_qdsa25519_prepared_key curtsig_qdsa25519_prepared_key;
typedef struct curtsig_qdsa_kummer_prepared_key curtsig_qdsa_kummer_prepared_key;

/* A status in words. The string is static, and never null. */
const char *curtsig_status_message(curtsig_status status);

/* The CURTSIG_VERSION of the library that is linked. */
const char *curtsig_version(void);

/* Overwrites a secret with zeros, in a way that the compiler cannot drop: `curtsig_wipe(&key,
 * sizeof key)`. Every function then refuses that key. Null is ignored. */
void curtsig_wipe(void *secret, size_t len);

/* ============================================================================================== */
/* Keys for signatures. */

/* Makes a key from `random`, which is given `context`. If `random` is null, the system's source
 * is used; a build for firmware has none. */
CURTSIG_CHECKED curtsig_status curtsig_gls254_signing_key_generate(
    curtsig_gls254_signing_key *key, curtsig_random_fn random, void *context);
CURTSIG_CHECKED curtsig_status curtsig_jq255e_signing_key_generate(
    curtsig_jq255e_signing_key *key, curtsig_random_fn random, void *context);
CURTSIG_CHECKED curtsig_status curtsig_jq255s_signing_key_generate(
    curtsig_jq255s_signing_key *key, curtsig_random_fn random, void *context);
CURTSIG_CHECKED curtsig_status curtsig_do255e_signing_key_generate(
    curtsig_do255e_signing_key *key, curtsig_random_fn random, void *context);
CURTSIG_CHECKED curtsig_status curtsig_do255s_signing_key_generate(
    curtsig_do255s_signing_key *key, curtsig_random_fn random, void *context);
CURTSIG_CHECKED curtsig_status curtsig_qdsa25519_signing_key_generate(
    curtsig_qdsa25519_signing_key *key, curtsig_random_fn random, void *context);
CURTSIG_CHECKED curtsig_status curtsig_qdsa_kummer_signing_key_generate(
    curtsig_qdsa_kummer_signing_key *key, curtsig_random_fn random, void *context);

/* Loads the 32 bytes of a secret key, and computes its public key. qDSA takes any bytes, as a
 * seed. The other schemes refuse most random strings: see `signing_key_from_seed`. */
CURTSIG_CHECKED curtsig_status curtsig_gls254_signing_key_from_bytes(
    curtsig_gls254_signing_key *key, const uint8_t *secret, size_t secret_len);
CURTSIG_CHECKED curtsig_status curtsig_jq255e_signing_key_from_bytes(
    curtsig_jq255e_signing_key *key, const uint8_t *secret, size_t secret_len);
CURTSIG_CHECKED curtsig_status curtsig_jq255s_signing_key_from_bytes(
    curtsig_jq255s_signing_key *key, const uint8_t *secret, size_t secret_len);
CURTSIG_CHECKED curtsig_status curtsig_do255e_signing_key_from_bytes(
    curtsig_do255e_signing_key *key, const uint8_t *secret, size_t secret_len);
CURTSIG_CHECKED curtsig_status curtsig_do255s_signing_key_from_bytes(
    curtsig_do255s_signing_key *key, const uint8_t *secret, size_t secret_len);
CURTSIG_CHECKED curtsig_status curtsig_qdsa25519_signing_key_from_bytes(
    curtsig_qdsa25519_signing_key *key, const uint8_t *secret, size_t secret_len);
CURTSIG_CHECKED curtsig_status curtsig_qdsa_kummer_signing_key_from_bytes(
    curtsig_qdsa_kummer_signing_key *key, const uint8_t *secret, size_t secret_len);

/* Gives the secret, to be stored. A key from `signing_key_from_x25519` is
 * CURTSIG_ERROR_KEY_ORIGIN. */
CURTSIG_CHECKED curtsig_status curtsig_gls254_signing_key_to_bytes(
    uint8_t secret[32], const curtsig_gls254_signing_key *key);
CURTSIG_CHECKED curtsig_status curtsig_jq255e_signing_key_to_bytes(
    uint8_t secret[32], const curtsig_jq255e_signing_key *key);
CURTSIG_CHECKED curtsig_status curtsig_jq255s_signing_key_to_bytes(
    uint8_t secret[32], const curtsig_jq255s_signing_key *key);
CURTSIG_CHECKED curtsig_status curtsig_do255e_signing_key_to_bytes(
    uint8_t secret[32], const curtsig_do255e_signing_key *key);
CURTSIG_CHECKED curtsig_status curtsig_do255s_signing_key_to_bytes(
    uint8_t secret[32], const curtsig_do255s_signing_key *key);
CURTSIG_CHECKED curtsig_status curtsig_qdsa25519_signing_key_to_bytes(
    uint8_t secret[32], const curtsig_qdsa25519_signing_key *key);
CURTSIG_CHECKED curtsig_status curtsig_qdsa_kummer_signing_key_to_bytes(
    uint8_t secret[32], const curtsig_qdsa_kummer_signing_key *key);

/* Gives the 32 bytes of the public key, to be published. */
CURTSIG_CHECKED curtsig_status curtsig_gls254_signing_key_to_public_bytes(
    uint8_t public_key[32], const curtsig_gls254_signing_key *key);
CURTSIG_CHECKED curtsig_status curtsig_jq255e_signing_key_to_public_bytes(
    uint8_t public_key[32], const curtsig_jq255e_signing_key *key);
CURTSIG_CHECKED curtsig_status curtsig_jq255s_signing_key_to_public_bytes(
    uint8_t public_key[32], const curtsig_jq255s_signing_key *key);
CURTSIG_CHECKED curtsig_status curtsig_do255e_signing_key_to_public_bytes(
    uint8_t public_key[32], const curtsig_do255e_signing_key *key);
CURTSIG_CHECKED curtsig_status curtsig_do255s_signing_key_to_public_bytes(
    uint8_t public_key[32], const curtsig_do255s_signing_key *key);
CURTSIG_CHECKED curtsig_status curtsig_qdsa25519_signing_key_to_public_bytes(
    uint8_t public_key[32], const curtsig_qdsa25519_signing_key *key);
CURTSIG_CHECKED curtsig_status curtsig_qdsa_kummer_signing_key_to_public_bytes(
    uint8_t public_key[32], const curtsig_qdsa_kummer_signing_key *key);

/* Gives the public key that verifies the signatures of `signer`. */
CURTSIG_CHECKED curtsig_status curtsig_gls254_verifying_key_from_signing_key(
    curtsig_gls254_verifying_key *key, const curtsig_gls254_signing_key *signer);
CURTSIG_CHECKED curtsig_status curtsig_jq255e_verifying_key_from_signing_key(
    curtsig_jq255e_verifying_key *key, const curtsig_jq255e_signing_key *signer);
CURTSIG_CHECKED curtsig_status curtsig_jq255s_verifying_key_from_signing_key(
    curtsig_jq255s_verifying_key *key, const curtsig_jq255s_signing_key *signer);
CURTSIG_CHECKED curtsig_status curtsig_do255e_verifying_key_from_signing_key(
    curtsig_do255e_verifying_key *key, const curtsig_do255e_signing_key *signer);
CURTSIG_CHECKED curtsig_status curtsig_do255s_verifying_key_from_signing_key(
    curtsig_do255s_verifying_key *key, const curtsig_do255s_signing_key *signer);
CURTSIG_CHECKED curtsig_status curtsig_qdsa25519_verifying_key_from_signing_key(
    curtsig_qdsa25519_verifying_key *key, const curtsig_qdsa25519_signing_key *signer);
CURTSIG_CHECKED curtsig_status curtsig_qdsa_kummer_verifying_key_from_signing_key(
    curtsig_qdsa_kummer_verifying_key *key, const curtsig_qdsa_kummer_signing_key *signer);

/* Decodes and checks the 32 bytes of a public key. */
CURTSIG_CHECKED curtsig_status curtsig_gls254_verifying_key_from_bytes(
    curtsig_gls254_verifying_key *key, const uint8_t *public_key, size_t public_key_len);
CURTSIG_CHECKED curtsig_status curtsig_jq255e_verifying_key_from_bytes(
    curtsig_jq255e_verifying_key *key, const uint8_t *public_key, size_t public_key_len);
CURTSIG_CHECKED curtsig_status curtsig_jq255s_verifying_key_from_bytes(
    curtsig_jq255s_verifying_key *key, const uint8_t *public_key, size_t public_key_len);
CURTSIG_CHECKED curtsig_status curtsig_do255e_verifying_key_from_bytes(
    curtsig_do255e_verifying_key *key, const uint8_t *public_key, size_t public_key_len);
CURTSIG_CHECKED curtsig_status curtsig_do255s_verifying_key_from_bytes(
    curtsig_do255s_verifying_key *key, const uint8_t *public_key, size_t public_key_len);
CURTSIG_CHECKED curtsig_status curtsig_qdsa25519_verifying_key_from_bytes(
    curtsig_qdsa25519_verifying_key *key, const uint8_t *public_key, size_t public_key_len);
CURTSIG_CHECKED curtsig_status curtsig_qdsa_kummer_verifying_key_from_bytes(
    curtsig_qdsa_kummer_verifying_key *key, const uint8_t *public_key, size_t public_key_len);

/* Gives the one encoding of a public key. */
CURTSIG_CHECKED curtsig_status curtsig_gls254_verifying_key_to_bytes(
    uint8_t public_key[32], const curtsig_gls254_verifying_key *key);
CURTSIG_CHECKED curtsig_status curtsig_jq255e_verifying_key_to_bytes(
    uint8_t public_key[32], const curtsig_jq255e_verifying_key *key);
CURTSIG_CHECKED curtsig_status curtsig_jq255s_verifying_key_to_bytes(
    uint8_t public_key[32], const curtsig_jq255s_verifying_key *key);
CURTSIG_CHECKED curtsig_status curtsig_do255e_verifying_key_to_bytes(
    uint8_t public_key[32], const curtsig_do255e_verifying_key *key);
CURTSIG_CHECKED curtsig_status curtsig_do255s_verifying_key_to_bytes(
    uint8_t public_key[32], const curtsig_do255s_verifying_key *key);
CURTSIG_CHECKED curtsig_status curtsig_qdsa25519_verifying_key_to_bytes(
    uint8_t public_key[32], const curtsig_qdsa25519_verifying_key *key);
CURTSIG_CHECKED curtsig_status curtsig_qdsa_kummer_verifying_key_to_bytes(
    uint8_t public_key[32], const curtsig_qdsa_kummer_verifying_key *key);

/* ============================================================================================== */
/* Signatures. */

/* Signs a message. The same key and message always give the same signature.
 *
 * The message may lie in memory that others write, such as a mapped file. If it changes
 * meanwhile, you get the true signature of the bytes that were read, or
 * CURTSIG_ERROR_MESSAGE_CHANGED. The same holds for every function that signs. */
CURTSIG_CHECKED curtsig_status curtsig_gls254_sign(
    uint8_t signature[CURTSIG_GLS254_SIGNATURE_SIZE], const curtsig_gls254_signing_key *key,
    const uint8_t *message, size_t message_len);
CURTSIG_CHECKED curtsig_status curtsig_jq255e_sign(
    uint8_t signature[CURTSIG_JQ255E_SIGNATURE_SIZE], const curtsig_jq255e_signing_key *key,
    const uint8_t *message, size_t message_len);
CURTSIG_CHECKED curtsig_status curtsig_jq255s_sign(
    uint8_t signature[CURTSIG_JQ255S_SIGNATURE_SIZE], const curtsig_jq255s_signing_key *key,
    const uint8_t *message, size_t message_len);
CURTSIG_CHECKED curtsig_status curtsig_do255e_sign(
    uint8_t signature[CURTSIG_DO255E_SIGNATURE_SIZE], const curtsig_do255e_signing_key *key,
    const uint8_t *message, size_t message_len);
CURTSIG_CHECKED curtsig_status curtsig_do255s_sign(
    uint8_t signature[CURTSIG_DO255S_SIGNATURE_SIZE], const curtsig_do255s_signing_key *key,
    const uint8_t *message, size_t message_len);
CURTSIG_CHECKED curtsig_status curtsig_qdsa25519_sign(
    uint8_t signature[CURTSIG_QDSA25519_SIGNATURE_SIZE], const curtsig_qdsa25519_signing_key *key,
    const uint8_t *message, size_t message_len);
CURTSIG_CHECKED curtsig_status curtsig_qdsa_kummer_sign(
    uint8_t signature[CURTSIG_QDSA_KUMMER_SIGNATURE_SIZE],
    const curtsig_qdsa_kummer_signing_key *key, const uint8_t *message, size_t message_len);

/* Gives CURTSIG_OK only if the signature is of this key and this message. */
CURTSIG_CHECKED curtsig_status curtsig_gls254_verify(
    const curtsig_gls254_verifying_key *key, const uint8_t *message, size_t message_len,
    const uint8_t *signature, size_t signature_len);
CURTSIG_CHECKED curtsig_status curtsig_jq255e_verify(
    const curtsig_jq255e_verifying_key *key, const uint8_t *message, size_t message_len,
    const uint8_t *signature, size_t signature_len);
CURTSIG_CHECKED curtsig_status curtsig_jq255s_verify(
    const curtsig_jq255s_verifying_key *key, const uint8_t *message, size_t message_len,
    const uint8_t *signature, size_t signature_len);
CURTSIG_CHECKED curtsig_status curtsig_do255e_verify(
    const curtsig_do255e_verifying_key *key, const uint8_t *message, size_t message_len,
    const uint8_t *signature, size_t signature_len);
CURTSIG_CHECKED curtsig_status curtsig_do255s_verify(
    const curtsig_do255s_verifying_key *key, const uint8_t *message, size_t message_len,
    const uint8_t *signature, size_t signature_len);
CURTSIG_CHECKED curtsig_status curtsig_qdsa25519_verify(
    const curtsig_qdsa25519_verifying_key *key, const uint8_t *message, size_t message_len,
    const uint8_t *signature, size_t signature_len);
CURTSIG_CHECKED curtsig_status curtsig_qdsa_kummer_verify(
    const curtsig_qdsa_kummer_verifying_key *key, const uint8_t *message, size_t message_len,
    const uint8_t *signature, size_t signature_len);

/* Signs `count` messages, faster than one by one. `signatures` takes them end to end: `count`
 * times the scheme's SIGNATURE_SIZE. */
CURTSIG_CHECKED curtsig_status curtsig_gls254_sign_batch(
    uint8_t *signatures, const curtsig_gls254_signing_key *key, const curtsig_slice *messages,
    size_t count);
CURTSIG_CHECKED curtsig_status curtsig_jq255e_sign_batch(
    uint8_t *signatures, const curtsig_jq255e_signing_key *key, const curtsig_slice *messages,
    size_t count);
CURTSIG_CHECKED curtsig_status curtsig_jq255s_sign_batch(
    uint8_t *signatures, const curtsig_jq255s_signing_key *key, const curtsig_slice *messages,
    size_t count);
CURTSIG_CHECKED curtsig_status curtsig_do255e_sign_batch(
    uint8_t *signatures, const curtsig_do255e_signing_key *key, const curtsig_slice *messages,
    size_t count);
CURTSIG_CHECKED curtsig_status curtsig_do255s_sign_batch(
    uint8_t *signatures, const curtsig_do255s_signing_key *key, const curtsig_slice *messages,
    size_t count);
CURTSIG_CHECKED curtsig_status curtsig_qdsa25519_sign_batch(
    uint8_t *signatures, const curtsig_qdsa25519_signing_key *key, const curtsig_slice *messages,
    size_t count);
CURTSIG_CHECKED curtsig_status curtsig_qdsa_kummer_sign_batch(
    uint8_t *signatures, const curtsig_qdsa_kummer_signing_key *key, const curtsig_slice *messages,
    size_t count);

/* Verifies `count` items, faster than one by one, and gives CURTSIG_OK only if all are good.
 * `valid` takes the verdict of each, and may be null. A bad item has no effect on the others. */
CURTSIG_CHECKED curtsig_status curtsig_gls254_verify_batch(
    bool *valid, const curtsig_gls254_verifying_key *const *keys, const curtsig_slice *messages,
    const curtsig_slice *signatures, size_t count);
CURTSIG_CHECKED curtsig_status curtsig_jq255e_verify_batch(
    bool *valid, const curtsig_jq255e_verifying_key *const *keys, const curtsig_slice *messages,
    const curtsig_slice *signatures, size_t count);
CURTSIG_CHECKED curtsig_status curtsig_jq255s_verify_batch(
    bool *valid, const curtsig_jq255s_verifying_key *const *keys, const curtsig_slice *messages,
    const curtsig_slice *signatures, size_t count);
CURTSIG_CHECKED curtsig_status curtsig_do255e_verify_batch(
    bool *valid, const curtsig_do255e_verifying_key *const *keys, const curtsig_slice *messages,
    const curtsig_slice *signatures, size_t count);
CURTSIG_CHECKED curtsig_status curtsig_do255s_verify_batch(
    bool *valid, const curtsig_do255s_verifying_key *const *keys, const curtsig_slice *messages,
    const curtsig_slice *signatures, size_t count);
CURTSIG_CHECKED curtsig_status curtsig_qdsa25519_verify_batch(
    bool *valid, const curtsig_qdsa25519_verifying_key *const *keys, const curtsig_slice *messages,
    const curtsig_slice *signatures, size_t count);
CURTSIG_CHECKED curtsig_status curtsig_qdsa_kummer_verify_batch(
    bool *valid, const curtsig_qdsa_kummer_verifying_key *const *keys,
    const curtsig_slice *messages, const curtsig_slice *signatures, size_t count);

/* Starts to verify a message that arrives in pieces. The stream keeps no pointer to its
 * arguments. */
CURTSIG_CHECKED curtsig_status curtsig_gls254_stream_start(
    curtsig_gls254_stream *stream, const curtsig_gls254_verifying_key *key,
    const uint8_t *signature, size_t signature_len);
CURTSIG_CHECKED curtsig_status curtsig_jq255e_stream_start(
    curtsig_jq255e_stream *stream, const curtsig_jq255e_verifying_key *key,
    const uint8_t *signature, size_t signature_len);
CURTSIG_CHECKED curtsig_status curtsig_jq255s_stream_start(
    curtsig_jq255s_stream *stream, const curtsig_jq255s_verifying_key *key,
    const uint8_t *signature, size_t signature_len);
CURTSIG_CHECKED curtsig_status curtsig_do255e_stream_start(
    curtsig_do255e_stream *stream, const curtsig_do255e_verifying_key *key,
    const uint8_t *signature, size_t signature_len);
CURTSIG_CHECKED curtsig_status curtsig_do255s_stream_start(
    curtsig_do255s_stream *stream, const curtsig_do255s_verifying_key *key,
    const uint8_t *signature, size_t signature_len);
CURTSIG_CHECKED curtsig_status curtsig_qdsa25519_stream_start(
    curtsig_qdsa25519_stream *stream, const curtsig_qdsa25519_verifying_key *key,
    const uint8_t *signature, size_t signature_len);
CURTSIG_CHECKED curtsig_status curtsig_qdsa_kummer_stream_start(
    curtsig_qdsa_kummer_stream *stream, const curtsig_qdsa_kummer_verifying_key *key,
    const uint8_t *signature, size_t signature_len);

/* Takes the next piece. If this fails, so does everything else on this stream. */
CURTSIG_CHECKED curtsig_status curtsig_gls254_stream_update(
    curtsig_gls254_stream *stream, const uint8_t *piece, size_t piece_len);
CURTSIG_CHECKED curtsig_status curtsig_jq255e_stream_update(
    curtsig_jq255e_stream *stream, const uint8_t *piece, size_t piece_len);
CURTSIG_CHECKED curtsig_status curtsig_jq255s_stream_update(
    curtsig_jq255s_stream *stream, const uint8_t *piece, size_t piece_len);
CURTSIG_CHECKED curtsig_status curtsig_do255e_stream_update(
    curtsig_do255e_stream *stream, const uint8_t *piece, size_t piece_len);
CURTSIG_CHECKED curtsig_status curtsig_do255s_stream_update(
    curtsig_do255s_stream *stream, const uint8_t *piece, size_t piece_len);
CURTSIG_CHECKED curtsig_status curtsig_qdsa25519_stream_update(
    curtsig_qdsa25519_stream *stream, const uint8_t *piece, size_t piece_len);
CURTSIG_CHECKED curtsig_status curtsig_qdsa_kummer_stream_update(
    curtsig_qdsa_kummer_stream *stream, const uint8_t *piece, size_t piece_len);

/* Gives the verdict on all the pieces, once. Act on none of them until this has given
 * CURTSIG_OK. */
CURTSIG_CHECKED curtsig_status curtsig_gls254_stream_finish(curtsig_gls254_stream *stream);
CURTSIG_CHECKED curtsig_status curtsig_jq255e_stream_finish(curtsig_jq255e_stream *stream);
CURTSIG_CHECKED curtsig_status curtsig_jq255s_stream_finish(curtsig_jq255s_stream *stream);
CURTSIG_CHECKED curtsig_status curtsig_do255e_stream_finish(curtsig_do255e_stream *stream);
CURTSIG_CHECKED curtsig_status curtsig_do255s_stream_finish(curtsig_do255s_stream *stream);
CURTSIG_CHECKED curtsig_status curtsig_qdsa25519_stream_finish(curtsig_qdsa25519_stream *stream);
CURTSIG_CHECKED curtsig_status curtsig_qdsa_kummer_stream_finish(
    curtsig_qdsa_kummer_stream *stream);

/* ============================================================================================== */
/* Key agreement, whose keys are apart from those for signatures. */

/* Makes a key, as `signing_key_generate` does. */
CURTSIG_CHECKED curtsig_status curtsig_gls254_dh_secret_key_generate(
    curtsig_gls254_dh_secret_key *key, curtsig_random_fn random, void *context);
CURTSIG_CHECKED curtsig_status curtsig_jq255e_dh_secret_key_generate(
    curtsig_jq255e_dh_secret_key *key, curtsig_random_fn random, void *context);
CURTSIG_CHECKED curtsig_status curtsig_jq255s_dh_secret_key_generate(
    curtsig_jq255s_dh_secret_key *key, curtsig_random_fn random, void *context);
CURTSIG_CHECKED curtsig_status curtsig_do255e_dh_secret_key_generate(
    curtsig_do255e_dh_secret_key *key, curtsig_random_fn random, void *context);
CURTSIG_CHECKED curtsig_status curtsig_do255s_dh_secret_key_generate(
    curtsig_do255s_dh_secret_key *key, curtsig_random_fn random, void *context);
CURTSIG_CHECKED curtsig_status curtsig_qdsa25519_dh_secret_key_generate(
    curtsig_qdsa25519_dh_secret_key *key, curtsig_random_fn random, void *context);
CURTSIG_CHECKED curtsig_status curtsig_qdsa_kummer_dh_secret_key_generate(
    curtsig_qdsa_kummer_dh_secret_key *key, curtsig_random_fn random, void *context);

/* Loads the 32 bytes of a secret key, and computes its public key. */
CURTSIG_CHECKED curtsig_status curtsig_gls254_dh_secret_key_from_bytes(
    curtsig_gls254_dh_secret_key *key, const uint8_t *secret, size_t secret_len);
CURTSIG_CHECKED curtsig_status curtsig_jq255e_dh_secret_key_from_bytes(
    curtsig_jq255e_dh_secret_key *key, const uint8_t *secret, size_t secret_len);
CURTSIG_CHECKED curtsig_status curtsig_jq255s_dh_secret_key_from_bytes(
    curtsig_jq255s_dh_secret_key *key, const uint8_t *secret, size_t secret_len);
CURTSIG_CHECKED curtsig_status curtsig_do255e_dh_secret_key_from_bytes(
    curtsig_do255e_dh_secret_key *key, const uint8_t *secret, size_t secret_len);
CURTSIG_CHECKED curtsig_status curtsig_do255s_dh_secret_key_from_bytes(
    curtsig_do255s_dh_secret_key *key, const uint8_t *secret, size_t secret_len);
CURTSIG_CHECKED curtsig_status curtsig_qdsa25519_dh_secret_key_from_bytes(
    curtsig_qdsa25519_dh_secret_key *key, const uint8_t *secret, size_t secret_len);
CURTSIG_CHECKED curtsig_status curtsig_qdsa_kummer_dh_secret_key_from_bytes(
    curtsig_qdsa_kummer_dh_secret_key *key, const uint8_t *secret, size_t secret_len);

/* Gives the secret, to be stored. */
CURTSIG_CHECKED curtsig_status curtsig_gls254_dh_secret_key_to_bytes(
    uint8_t secret[32], const curtsig_gls254_dh_secret_key *key);
CURTSIG_CHECKED curtsig_status curtsig_jq255e_dh_secret_key_to_bytes(
    uint8_t secret[32], const curtsig_jq255e_dh_secret_key *key);
CURTSIG_CHECKED curtsig_status curtsig_jq255s_dh_secret_key_to_bytes(
    uint8_t secret[32], const curtsig_jq255s_dh_secret_key *key);
CURTSIG_CHECKED curtsig_status curtsig_do255e_dh_secret_key_to_bytes(
    uint8_t secret[32], const curtsig_do255e_dh_secret_key *key);
CURTSIG_CHECKED curtsig_status curtsig_do255s_dh_secret_key_to_bytes(
    uint8_t secret[32], const curtsig_do255s_dh_secret_key *key);
CURTSIG_CHECKED curtsig_status curtsig_qdsa25519_dh_secret_key_to_bytes(
    uint8_t secret[32], const curtsig_qdsa25519_dh_secret_key *key);
CURTSIG_CHECKED curtsig_status curtsig_qdsa_kummer_dh_secret_key_to_bytes(
    uint8_t secret[32], const curtsig_qdsa_kummer_dh_secret_key *key);

/* Gives the bytes to send to peers. */
CURTSIG_CHECKED curtsig_status curtsig_gls254_dh_public_key(
    uint8_t public_key[32], const curtsig_gls254_dh_secret_key *key);
CURTSIG_CHECKED curtsig_status curtsig_jq255e_dh_public_key(
    uint8_t public_key[32], const curtsig_jq255e_dh_secret_key *key);
CURTSIG_CHECKED curtsig_status curtsig_jq255s_dh_public_key(
    uint8_t public_key[32], const curtsig_jq255s_dh_secret_key *key);
CURTSIG_CHECKED curtsig_status curtsig_do255e_dh_public_key(
    uint8_t public_key[32], const curtsig_do255e_dh_secret_key *key);
CURTSIG_CHECKED curtsig_status curtsig_do255s_dh_public_key(
    uint8_t public_key[32], const curtsig_do255s_dh_secret_key *key);
CURTSIG_CHECKED curtsig_status curtsig_qdsa25519_dh_public_key(
    uint8_t public_key[32], const curtsig_qdsa25519_dh_secret_key *key);
CURTSIG_CHECKED curtsig_status curtsig_qdsa_kummer_dh_public_key(
    uint8_t public_key[32], const curtsig_qdsa_kummer_dh_secret_key *key);

/* Checks a peer's 32 bytes, and gives the secret that we share with it.
 *
 * In qdsa25519 (this is X25519) and qdsa_kummer that is a point, not a key: see `dh_derive_key`. */
CURTSIG_CHECKED curtsig_status curtsig_gls254_dh_agree(
    uint8_t shared[32], const curtsig_gls254_dh_secret_key *key, const uint8_t *peer,
    size_t peer_len);
CURTSIG_CHECKED curtsig_status curtsig_jq255e_dh_agree(
    uint8_t shared[32], const curtsig_jq255e_dh_secret_key *key, const uint8_t *peer,
    size_t peer_len);
CURTSIG_CHECKED curtsig_status curtsig_jq255s_dh_agree(
    uint8_t shared[32], const curtsig_jq255s_dh_secret_key *key, const uint8_t *peer,
    size_t peer_len);
CURTSIG_CHECKED curtsig_status curtsig_do255e_dh_agree(
    uint8_t shared[32], const curtsig_do255e_dh_secret_key *key, const uint8_t *peer,
    size_t peer_len);
CURTSIG_CHECKED curtsig_status curtsig_do255s_dh_agree(
    uint8_t shared[32], const curtsig_do255s_dh_secret_key *key, const uint8_t *peer,
    size_t peer_len);
CURTSIG_CHECKED curtsig_status curtsig_qdsa25519_dh_agree(
    uint8_t shared[32], const curtsig_qdsa25519_dh_secret_key *key, const uint8_t *peer,
    size_t peer_len);
CURTSIG_CHECKED curtsig_status curtsig_qdsa_kummer_dh_agree(
    uint8_t shared[32], const curtsig_qdsa_kummer_dh_secret_key *key, const uint8_t *peer,
    size_t peer_len);

/* Gives a key that is ready for a cipher, in every scheme. In qDSA that is the hash of what
 * `dh_agree` gives and of both public keys. The other schemes' `dh_agree` gives this key
 * already. */
CURTSIG_CHECKED curtsig_status curtsig_gls254_dh_derive_key(
    uint8_t shared[32], const curtsig_gls254_dh_secret_key *key, const uint8_t *peer,
    size_t peer_len);
CURTSIG_CHECKED curtsig_status curtsig_jq255e_dh_derive_key(
    uint8_t shared[32], const curtsig_jq255e_dh_secret_key *key, const uint8_t *peer,
    size_t peer_len);
CURTSIG_CHECKED curtsig_status curtsig_jq255s_dh_derive_key(
    uint8_t shared[32], const curtsig_jq255s_dh_secret_key *key, const uint8_t *peer,
    size_t peer_len);
CURTSIG_CHECKED curtsig_status curtsig_do255e_dh_derive_key(
    uint8_t shared[32], const curtsig_do255e_dh_secret_key *key, const uint8_t *peer,
    size_t peer_len);
CURTSIG_CHECKED curtsig_status curtsig_do255s_dh_derive_key(
    uint8_t shared[32], const curtsig_do255s_dh_secret_key *key, const uint8_t *peer,
    size_t peer_len);
CURTSIG_CHECKED curtsig_status curtsig_qdsa25519_dh_derive_key(
    uint8_t shared[32], const curtsig_qdsa25519_dh_secret_key *key, const uint8_t *peer,
    size_t peer_len);
CURTSIG_CHECKED curtsig_status curtsig_qdsa_kummer_dh_derive_key(
    uint8_t shared[32], const curtsig_qdsa_kummer_dh_secret_key *key, const uint8_t *peer,
    size_t peer_len);

/* Agrees with `count` peers, faster than one by one, and gives CURTSIG_OK only if all are good.
 * `shared` takes 32 bytes for each, end to end. `valid` tells which of them hold a secret, and
 * may be null. */
CURTSIG_CHECKED curtsig_status curtsig_gls254_dh_agree_batch(
    uint8_t *shared, bool *valid, const curtsig_gls254_dh_secret_key *key,
    const curtsig_slice *peers, size_t count);
CURTSIG_CHECKED curtsig_status curtsig_jq255e_dh_agree_batch(
    uint8_t *shared, bool *valid, const curtsig_jq255e_dh_secret_key *key,
    const curtsig_slice *peers, size_t count);
CURTSIG_CHECKED curtsig_status curtsig_jq255s_dh_agree_batch(
    uint8_t *shared, bool *valid, const curtsig_jq255s_dh_secret_key *key,
    const curtsig_slice *peers, size_t count);
CURTSIG_CHECKED curtsig_status curtsig_do255e_dh_agree_batch(
    uint8_t *shared, bool *valid, const curtsig_do255e_dh_secret_key *key,
    const curtsig_slice *peers, size_t count);
CURTSIG_CHECKED curtsig_status curtsig_do255s_dh_agree_batch(
    uint8_t *shared, bool *valid, const curtsig_do255s_dh_secret_key *key,
    const curtsig_slice *peers, size_t count);
CURTSIG_CHECKED curtsig_status curtsig_qdsa25519_dh_agree_batch(
    uint8_t *shared, bool *valid, const curtsig_qdsa25519_dh_secret_key *key,
    const curtsig_slice *peers, size_t count);
CURTSIG_CHECKED curtsig_status curtsig_qdsa_kummer_dh_agree_batch(
    uint8_t *shared, bool *valid, const curtsig_qdsa_kummer_dh_secret_key *key,
    const curtsig_slice *peers, size_t count);

/* ============================================================================================== */
/* Secret keys stored with their public keys, which load for the price of one hash. */

/* Gives both halves of the key, and a tag that ties them together. These bytes are secret. */
CURTSIG_CHECKED curtsig_status curtsig_gls254_signing_key_to_pair_bytes(
    uint8_t pair[CURTSIG_KEY_PAIR_SIZE], const curtsig_gls254_signing_key *key);
CURTSIG_CHECKED curtsig_status curtsig_jq255e_signing_key_to_pair_bytes(
    uint8_t pair[CURTSIG_KEY_PAIR_SIZE], const curtsig_jq255e_signing_key *key);
CURTSIG_CHECKED curtsig_status curtsig_jq255s_signing_key_to_pair_bytes(
    uint8_t pair[CURTSIG_KEY_PAIR_SIZE], const curtsig_jq255s_signing_key *key);
CURTSIG_CHECKED curtsig_status curtsig_do255e_signing_key_to_pair_bytes(
    uint8_t pair[CURTSIG_KEY_PAIR_SIZE], const curtsig_do255e_signing_key *key);
CURTSIG_CHECKED curtsig_status curtsig_do255s_signing_key_to_pair_bytes(
    uint8_t pair[CURTSIG_KEY_PAIR_SIZE], const curtsig_do255s_signing_key *key);
CURTSIG_CHECKED curtsig_status curtsig_qdsa25519_signing_key_to_pair_bytes(
    uint8_t pair[CURTSIG_KEY_PAIR_SIZE], const curtsig_qdsa25519_signing_key *key);
CURTSIG_CHECKED curtsig_status curtsig_qdsa_kummer_signing_key_to_pair_bytes(
    uint8_t pair[CURTSIG_KEY_PAIR_SIZE], const curtsig_qdsa_kummer_signing_key *key);

/* Loads those CURTSIG_KEY_PAIR_SIZE bytes, unless any was changed. */
CURTSIG_CHECKED curtsig_status curtsig_gls254_signing_key_from_pair_bytes(
    curtsig_gls254_signing_key *key, const uint8_t *pair, size_t pair_len);
CURTSIG_CHECKED curtsig_status curtsig_jq255e_signing_key_from_pair_bytes(
    curtsig_jq255e_signing_key *key, const uint8_t *pair, size_t pair_len);
CURTSIG_CHECKED curtsig_status curtsig_jq255s_signing_key_from_pair_bytes(
    curtsig_jq255s_signing_key *key, const uint8_t *pair, size_t pair_len);
CURTSIG_CHECKED curtsig_status curtsig_do255e_signing_key_from_pair_bytes(
    curtsig_do255e_signing_key *key, const uint8_t *pair, size_t pair_len);
CURTSIG_CHECKED curtsig_status curtsig_do255s_signing_key_from_pair_bytes(
    curtsig_do255s_signing_key *key, const uint8_t *pair, size_t pair_len);
CURTSIG_CHECKED curtsig_status curtsig_qdsa25519_signing_key_from_pair_bytes(
    curtsig_qdsa25519_signing_key *key, const uint8_t *pair, size_t pair_len);
CURTSIG_CHECKED curtsig_status curtsig_qdsa_kummer_signing_key_from_pair_bytes(
    curtsig_qdsa_kummer_signing_key *key, const uint8_t *pair, size_t pair_len);

/* As `signing_key_to_pair_bytes`. */
CURTSIG_CHECKED curtsig_status curtsig_gls254_dh_secret_key_to_pair_bytes(
    uint8_t pair[CURTSIG_KEY_PAIR_SIZE], const curtsig_gls254_dh_secret_key *key);
CURTSIG_CHECKED curtsig_status curtsig_jq255e_dh_secret_key_to_pair_bytes(
    uint8_t pair[CURTSIG_KEY_PAIR_SIZE], const curtsig_jq255e_dh_secret_key *key);
CURTSIG_CHECKED curtsig_status curtsig_jq255s_dh_secret_key_to_pair_bytes(
    uint8_t pair[CURTSIG_KEY_PAIR_SIZE], const curtsig_jq255s_dh_secret_key *key);
CURTSIG_CHECKED curtsig_status curtsig_do255e_dh_secret_key_to_pair_bytes(
    uint8_t pair[CURTSIG_KEY_PAIR_SIZE], const curtsig_do255e_dh_secret_key *key);
CURTSIG_CHECKED curtsig_status curtsig_do255s_dh_secret_key_to_pair_bytes(
    uint8_t pair[CURTSIG_KEY_PAIR_SIZE], const curtsig_do255s_dh_secret_key *key);
CURTSIG_CHECKED curtsig_status curtsig_qdsa25519_dh_secret_key_to_pair_bytes(
    uint8_t pair[CURTSIG_KEY_PAIR_SIZE], const curtsig_qdsa25519_dh_secret_key *key);
CURTSIG_CHECKED curtsig_status curtsig_qdsa_kummer_dh_secret_key_to_pair_bytes(
    uint8_t pair[CURTSIG_KEY_PAIR_SIZE], const curtsig_qdsa_kummer_dh_secret_key *key);

/* As `signing_key_from_pair_bytes`. */
CURTSIG_CHECKED curtsig_status curtsig_gls254_dh_secret_key_from_pair_bytes(
    curtsig_gls254_dh_secret_key *key, const uint8_t *pair, size_t pair_len);
CURTSIG_CHECKED curtsig_status curtsig_jq255e_dh_secret_key_from_pair_bytes(
    curtsig_jq255e_dh_secret_key *key, const uint8_t *pair, size_t pair_len);
CURTSIG_CHECKED curtsig_status curtsig_jq255s_dh_secret_key_from_pair_bytes(
    curtsig_jq255s_dh_secret_key *key, const uint8_t *pair, size_t pair_len);
CURTSIG_CHECKED curtsig_status curtsig_do255e_dh_secret_key_from_pair_bytes(
    curtsig_do255e_dh_secret_key *key, const uint8_t *pair, size_t pair_len);
CURTSIG_CHECKED curtsig_status curtsig_do255s_dh_secret_key_from_pair_bytes(
    curtsig_do255s_dh_secret_key *key, const uint8_t *pair, size_t pair_len);
CURTSIG_CHECKED curtsig_status curtsig_qdsa25519_dh_secret_key_from_pair_bytes(
    curtsig_qdsa25519_dh_secret_key *key, const uint8_t *pair, size_t pair_len);
CURTSIG_CHECKED curtsig_status curtsig_qdsa_kummer_dh_secret_key_from_pair_bytes(
    curtsig_qdsa_kummer_dh_secret_key *key, const uint8_t *pair, size_t pair_len);

/* ============================================================================================== */
/* Prepared keys, which a build for firmware lacks. */

/* Builds a table for a key that has many signatures to check. It takes up to 400 KiB of heap,
 * and the process aborts if that cannot be had. On failure `*prepared` is null. */
CURTSIG_CHECKED curtsig_status curtsig_gls254_prepared_key_new(
    curtsig_gls254_prepared_key **prepared, const curtsig_gls254_verifying_key *key);
CURTSIG_CHECKED curtsig_status curtsig_jq255e_prepared_key_new(
    curtsig_jq255e_prepared_key **prepared, const curtsig_jq255e_verifying_key *key);
CURTSIG_CHECKED curtsig_status curtsig_jq255s_prepared_key_new(
    curtsig_jq255s_prepared_key **prepared, const curtsig_jq255s_verifying_key *key);
CURTSIG_CHECKED curtsig_status curtsig_do255e_prepared_key_new(
    curtsig_do255e_prepared_key **prepared, const curtsig_do255e_verifying_key *key);
CURTSIG_CHECKED curtsig_status curtsig_do255s_prepared_key_new(
    curtsig_do255s_prepared_key **prepared, const curtsig_do255s_verifying_key *key);
CURTSIG_CHECKED curtsig_status curtsig_qdsa25519_prepared_key_new(
    curtsig_qdsa25519_prepared_key **prepared, const curtsig_qdsa25519_verifying_key *key);
CURTSIG_CHECKED curtsig_status curtsig_qdsa_kummer_prepared_key_new(
    curtsig_qdsa_kummer_prepared_key **prepared, const curtsig_qdsa_kummer_verifying_key *key);

/* Frees a prepared key. Null is ignored. */
void curtsig_gls254_prepared_key_free(curtsig_gls254_prepared_key *prepared);
void curtsig_jq255e_prepared_key_free(curtsig_jq255e_prepared_key *prepared);
void curtsig_jq255s_prepared_key_free(curtsig_jq255s_prepared_key *prepared);
void curtsig_do255e_prepared_key_free(curtsig_do255e_prepared_key *prepared);
void curtsig_do255s_prepared_key_free(curtsig_do255s_prepared_key *prepared);
void curtsig_qdsa25519_prepared_key_free(curtsig_qdsa25519_prepared_key *prepared);
void curtsig_qdsa_kummer_prepared_key_free(curtsig_qdsa_kummer_prepared_key *prepared);

/* As `verify`, with the table. */
CURTSIG_CHECKED curtsig_status curtsig_gls254_prepared_verify(
    const curtsig_gls254_prepared_key *key, const uint8_t *message, size_t message_len,
    const uint8_t *signature, size_t signature_len);
CURTSIG_CHECKED curtsig_status curtsig_jq255e_prepared_verify(
    const curtsig_jq255e_prepared_key *key, const uint8_t *message, size_t message_len,
    const uint8_t *signature, size_t signature_len);
CURTSIG_CHECKED curtsig_status curtsig_jq255s_prepared_verify(
    const curtsig_jq255s_prepared_key *key, const uint8_t *message, size_t message_len,
    const uint8_t *signature, size_t signature_len);
CURTSIG_CHECKED curtsig_status curtsig_do255e_prepared_verify(
    const curtsig_do255e_prepared_key *key, const uint8_t *message, size_t message_len,
    const uint8_t *signature, size_t signature_len);
CURTSIG_CHECKED curtsig_status curtsig_do255s_prepared_verify(
    const curtsig_do255s_prepared_key *key, const uint8_t *message, size_t message_len,
    const uint8_t *signature, size_t signature_len);
CURTSIG_CHECKED curtsig_status curtsig_qdsa25519_prepared_verify(
    const curtsig_qdsa25519_prepared_key *key, const uint8_t *message, size_t message_len,
    const uint8_t *signature, size_t signature_len);
CURTSIG_CHECKED curtsig_status curtsig_qdsa_kummer_prepared_verify(
    const curtsig_qdsa_kummer_prepared_key *key, const uint8_t *message, size_t message_len,
    const uint8_t *signature, size_t signature_len);

/* As `verify_batch`, with one key and its table. */
CURTSIG_CHECKED curtsig_status curtsig_gls254_prepared_verify_batch(
    bool *valid, const curtsig_gls254_prepared_key *key, const curtsig_slice *messages,
    const curtsig_slice *signatures, size_t count);
CURTSIG_CHECKED curtsig_status curtsig_jq255e_prepared_verify_batch(
    bool *valid, const curtsig_jq255e_prepared_key *key, const curtsig_slice *messages,
    const curtsig_slice *signatures, size_t count);
CURTSIG_CHECKED curtsig_status curtsig_jq255s_prepared_verify_batch(
    bool *valid, const curtsig_jq255s_prepared_key *key, const curtsig_slice *messages,
    const curtsig_slice *signatures, size_t count);
CURTSIG_CHECKED curtsig_status curtsig_do255e_prepared_verify_batch(
    bool *valid, const curtsig_do255e_prepared_key *key, const curtsig_slice *messages,
    const curtsig_slice *signatures, size_t count);
CURTSIG_CHECKED curtsig_status curtsig_do255s_prepared_verify_batch(
    bool *valid, const curtsig_do255s_prepared_key *key, const curtsig_slice *messages,
    const curtsig_slice *signatures, size_t count);
CURTSIG_CHECKED curtsig_status curtsig_qdsa25519_prepared_verify_batch(
    bool *valid, const curtsig_qdsa25519_prepared_key *key, const curtsig_slice *messages,
    const curtsig_slice *signatures, size_t count);
CURTSIG_CHECKED curtsig_status curtsig_qdsa_kummer_prepared_verify_batch(
    bool *valid, const curtsig_qdsa_kummer_prepared_key *key, const curtsig_slice *messages,
    const curtsig_slice *signatures, size_t count);

/* ============================================================================================== */
/* Keys from a seed of any length, hedged and pre-hashed signatures, and agreement that hides
 * failure. qDSA has none of these. */

/* Every seed gives a key. It must be secret, and hold at least 128 bits of entropy. */
CURTSIG_CHECKED curtsig_status curtsig_gls254_signing_key_from_seed(
    curtsig_gls254_signing_key *key, const uint8_t *seed, size_t seed_len);
CURTSIG_CHECKED curtsig_status curtsig_jq255e_signing_key_from_seed(
    curtsig_jq255e_signing_key *key, const uint8_t *seed, size_t seed_len);
CURTSIG_CHECKED curtsig_status curtsig_jq255s_signing_key_from_seed(
    curtsig_jq255s_signing_key *key, const uint8_t *seed, size_t seed_len);
CURTSIG_CHECKED curtsig_status curtsig_do255e_signing_key_from_seed(
    curtsig_do255e_signing_key *key, const uint8_t *seed, size_t seed_len);
CURTSIG_CHECKED curtsig_status curtsig_do255s_signing_key_from_seed(
    curtsig_do255s_signing_key *key, const uint8_t *seed, size_t seed_len);

/* As `signing_key_from_seed`. One seed gives the same secret in both, so use it for one. */
CURTSIG_CHECKED curtsig_status curtsig_gls254_dh_secret_key_from_seed(
    curtsig_gls254_dh_secret_key *key, const uint8_t *seed, size_t seed_len);
CURTSIG_CHECKED curtsig_status curtsig_jq255e_dh_secret_key_from_seed(
    curtsig_jq255e_dh_secret_key *key, const uint8_t *seed, size_t seed_len);
CURTSIG_CHECKED curtsig_status curtsig_jq255s_dh_secret_key_from_seed(
    curtsig_jq255s_dh_secret_key *key, const uint8_t *seed, size_t seed_len);
CURTSIG_CHECKED curtsig_status curtsig_do255e_dh_secret_key_from_seed(
    curtsig_do255e_dh_secret_key *key, const uint8_t *seed, size_t seed_len);
CURTSIG_CHECKED curtsig_status curtsig_do255s_dh_secret_key_from_seed(
    curtsig_do255s_dh_secret_key *key, const uint8_t *seed, size_t seed_len);

/* As `sign`, with a seed mixed into the nonce as a hedge against fault attacks. Random bytes or
 * a counter will do; a seed that is weak, known or repeated is no worse than none. */
CURTSIG_CHECKED curtsig_status curtsig_gls254_sign_hedged(
    uint8_t signature[CURTSIG_GLS254_SIGNATURE_SIZE], const curtsig_gls254_signing_key *key,
    const uint8_t *message, size_t message_len, const uint8_t *seed, size_t seed_len);
CURTSIG_CHECKED curtsig_status curtsig_jq255e_sign_hedged(
    uint8_t signature[CURTSIG_JQ255E_SIGNATURE_SIZE], const curtsig_jq255e_signing_key *key,
    const uint8_t *message, size_t message_len, const uint8_t *seed, size_t seed_len);
CURTSIG_CHECKED curtsig_status curtsig_jq255s_sign_hedged(
    uint8_t signature[CURTSIG_JQ255S_SIGNATURE_SIZE], const curtsig_jq255s_signing_key *key,
    const uint8_t *message, size_t message_len, const uint8_t *seed, size_t seed_len);
CURTSIG_CHECKED curtsig_status curtsig_do255e_sign_hedged(
    uint8_t signature[CURTSIG_DO255E_SIGNATURE_SIZE], const curtsig_do255e_signing_key *key,
    const uint8_t *message, size_t message_len, const uint8_t *seed, size_t seed_len);
CURTSIG_CHECKED curtsig_status curtsig_do255s_sign_hedged(
    uint8_t signature[CURTSIG_DO255S_SIGNATURE_SIZE], const curtsig_do255s_signing_key *key,
    const uint8_t *message, size_t message_len, const uint8_t *seed, size_t seed_len);

/* Signs the digest of a message, and the name of its hash function. The seed may be empty. */
CURTSIG_CHECKED curtsig_status curtsig_gls254_sign_prehashed(
    uint8_t signature[CURTSIG_GLS254_SIGNATURE_SIZE], const curtsig_gls254_signing_key *key,
    curtsig_hash hash, const uint8_t *digest, size_t digest_len, const uint8_t *seed,
    size_t seed_len);
CURTSIG_CHECKED curtsig_status curtsig_jq255e_sign_prehashed(
    uint8_t signature[CURTSIG_JQ255E_SIGNATURE_SIZE], const curtsig_jq255e_signing_key *key,
    curtsig_hash hash, const uint8_t *digest, size_t digest_len, const uint8_t *seed,
    size_t seed_len);
CURTSIG_CHECKED curtsig_status curtsig_jq255s_sign_prehashed(
    uint8_t signature[CURTSIG_JQ255S_SIGNATURE_SIZE], const curtsig_jq255s_signing_key *key,
    curtsig_hash hash, const uint8_t *digest, size_t digest_len, const uint8_t *seed,
    size_t seed_len);
CURTSIG_CHECKED curtsig_status curtsig_do255e_sign_prehashed(
    uint8_t signature[CURTSIG_DO255E_SIGNATURE_SIZE], const curtsig_do255e_signing_key *key,
    curtsig_hash hash, const uint8_t *digest, size_t digest_len, const uint8_t *seed,
    size_t seed_len);
CURTSIG_CHECKED curtsig_status curtsig_do255s_sign_prehashed(
    uint8_t signature[CURTSIG_DO255S_SIGNATURE_SIZE], const curtsig_do255s_signing_key *key,
    curtsig_hash hash, const uint8_t *digest, size_t digest_len, const uint8_t *seed,
    size_t seed_len);

/* Verifies what `sign_prehashed` gave. */
CURTSIG_CHECKED curtsig_status curtsig_gls254_verify_prehashed(
    const curtsig_gls254_verifying_key *key, curtsig_hash hash, const uint8_t *digest,
    size_t digest_len, const uint8_t *signature, size_t signature_len);
CURTSIG_CHECKED curtsig_status curtsig_jq255e_verify_prehashed(
    const curtsig_jq255e_verifying_key *key, curtsig_hash hash, const uint8_t *digest,
    size_t digest_len, const uint8_t *signature, size_t signature_len);
CURTSIG_CHECKED curtsig_status curtsig_jq255s_verify_prehashed(
    const curtsig_jq255s_verifying_key *key, curtsig_hash hash, const uint8_t *digest,
    size_t digest_len, const uint8_t *signature, size_t signature_len);
CURTSIG_CHECKED curtsig_status curtsig_do255e_verify_prehashed(
    const curtsig_do255e_verifying_key *key, curtsig_hash hash, const uint8_t *digest,
    size_t digest_len, const uint8_t *signature, size_t signature_len);
CURTSIG_CHECKED curtsig_status curtsig_do255s_verify_prehashed(
    const curtsig_do255s_verifying_key *key, curtsig_hash hash, const uint8_t *digest,
    size_t digest_len, const uint8_t *signature, size_t signature_len);

/* As `verify_prehashed`, with the table of a prepared key. */
CURTSIG_CHECKED curtsig_status curtsig_gls254_prepared_verify_prehashed(
    const curtsig_gls254_prepared_key *key, curtsig_hash hash, const uint8_t *digest,
    size_t digest_len, const uint8_t *signature, size_t signature_len);
CURTSIG_CHECKED curtsig_status curtsig_jq255e_prepared_verify_prehashed(
    const curtsig_jq255e_prepared_key *key, curtsig_hash hash, const uint8_t *digest,
    size_t digest_len, const uint8_t *signature, size_t signature_len);
CURTSIG_CHECKED curtsig_status curtsig_jq255s_prepared_verify_prehashed(
    const curtsig_jq255s_prepared_key *key, curtsig_hash hash, const uint8_t *digest,
    size_t digest_len, const uint8_t *signature, size_t signature_len);
CURTSIG_CHECKED curtsig_status curtsig_do255e_prepared_verify_prehashed(
    const curtsig_do255e_prepared_key *key, curtsig_hash hash, const uint8_t *digest,
    size_t digest_len, const uint8_t *signature, size_t signature_len);
CURTSIG_CHECKED curtsig_status curtsig_do255s_prepared_verify_prehashed(
    const curtsig_do255s_prepared_key *key, curtsig_hash hash, const uint8_t *digest,
    size_t digest_len, const uint8_t *signature, size_t signature_len);

/* As `dh_agree`, but a bad peer of any length gets CURTSIG_OK and a key too, one that nobody
 * else can compute. Only `*valid` tells the difference, not the time; `valid` may be null. */
CURTSIG_CHECKED curtsig_status curtsig_gls254_dh_agree_hiding_failure(
    uint8_t shared[32], bool *valid, const curtsig_gls254_dh_secret_key *key, const uint8_t *peer,
    size_t peer_len);
CURTSIG_CHECKED curtsig_status curtsig_jq255e_dh_agree_hiding_failure(
    uint8_t shared[32], bool *valid, const curtsig_jq255e_dh_secret_key *key, const uint8_t *peer,
    size_t peer_len);
CURTSIG_CHECKED curtsig_status curtsig_jq255s_dh_agree_hiding_failure(
    uint8_t shared[32], bool *valid, const curtsig_jq255s_dh_secret_key *key, const uint8_t *peer,
    size_t peer_len);
CURTSIG_CHECKED curtsig_status curtsig_do255e_dh_agree_hiding_failure(
    uint8_t shared[32], bool *valid, const curtsig_do255e_dh_secret_key *key, const uint8_t *peer,
    size_t peer_len);
CURTSIG_CHECKED curtsig_status curtsig_do255s_dh_agree_hiding_failure(
    uint8_t shared[32], bool *valid, const curtsig_do255s_dh_secret_key *key, const uint8_t *peer,
    size_t peer_len);

/* ============================================================================================== */
/* The strict form of qDSA. Anyone can turn a plain signature into a second good one for the same
 * message; a strict one has no such twin. Prefer it, unless the signer makes plain ones. */

/* As `sign`, in the strict form, which every verifier accepts. */
CURTSIG_CHECKED curtsig_status curtsig_qdsa25519_sign_strict(
    uint8_t signature[CURTSIG_QDSA25519_SIGNATURE_SIZE], const curtsig_qdsa25519_signing_key *key,
    const uint8_t *message, size_t message_len);
CURTSIG_CHECKED curtsig_status curtsig_qdsa_kummer_sign_strict(
    uint8_t signature[CURTSIG_QDSA_KUMMER_SIGNATURE_SIZE],
    const curtsig_qdsa_kummer_signing_key *key, const uint8_t *message, size_t message_len);

/* As `verify`, but refuses half of the plain signatures. */
CURTSIG_CHECKED curtsig_status curtsig_qdsa25519_verify_strict(
    const curtsig_qdsa25519_verifying_key *key, const uint8_t *message, size_t message_len,
    const uint8_t *signature, size_t signature_len);
CURTSIG_CHECKED curtsig_status curtsig_qdsa_kummer_verify_strict(
    const curtsig_qdsa_kummer_verifying_key *key, const uint8_t *message, size_t message_len,
    const uint8_t *signature, size_t signature_len);

/* As `sign_batch`, in the strict form. */
CURTSIG_CHECKED curtsig_status curtsig_qdsa25519_sign_batch_strict(
    uint8_t *signatures, const curtsig_qdsa25519_signing_key *key, const curtsig_slice *messages,
    size_t count);
CURTSIG_CHECKED curtsig_status curtsig_qdsa_kummer_sign_batch_strict(
    uint8_t *signatures, const curtsig_qdsa_kummer_signing_key *key, const curtsig_slice *messages,
    size_t count);

/* As `verify_batch`, for the strict form. */
CURTSIG_CHECKED curtsig_status curtsig_qdsa25519_verify_batch_strict(
    bool *valid, const curtsig_qdsa25519_verifying_key *const *keys, const curtsig_slice *messages,
    const curtsig_slice *signatures, size_t count);
CURTSIG_CHECKED curtsig_status curtsig_qdsa_kummer_verify_batch_strict(
    bool *valid, const curtsig_qdsa_kummer_verifying_key *const *keys,
    const curtsig_slice *messages, const curtsig_slice *signatures, size_t count);

/* As `stream_start`, for the strict form. */
CURTSIG_CHECKED curtsig_status curtsig_qdsa25519_stream_start_strict(
    curtsig_qdsa25519_stream *stream, const curtsig_qdsa25519_verifying_key *key,
    const uint8_t *signature, size_t signature_len);
CURTSIG_CHECKED curtsig_status curtsig_qdsa_kummer_stream_start_strict(
    curtsig_qdsa_kummer_stream *stream, const curtsig_qdsa_kummer_verifying_key *key,
    const uint8_t *signature, size_t signature_len);

/* As `prepared_verify`, for the strict form. */
CURTSIG_CHECKED curtsig_status curtsig_qdsa25519_prepared_verify_strict(
    const curtsig_qdsa25519_prepared_key *key, const uint8_t *message, size_t message_len,
    const uint8_t *signature, size_t signature_len);
CURTSIG_CHECKED curtsig_status curtsig_qdsa_kummer_prepared_verify_strict(
    const curtsig_qdsa_kummer_prepared_key *key, const uint8_t *message, size_t message_len,
    const uint8_t *signature, size_t signature_len);

/* As `prepared_verify_batch`, for the strict form. */
CURTSIG_CHECKED curtsig_status curtsig_qdsa25519_prepared_verify_batch_strict(
    bool *valid, const curtsig_qdsa25519_prepared_key *key, const curtsig_slice *messages,
    const curtsig_slice *signatures, size_t count);
CURTSIG_CHECKED curtsig_status curtsig_qdsa_kummer_prepared_verify_batch_strict(
    bool *valid, const curtsig_qdsa_kummer_prepared_key *key, const curtsig_slice *messages,
    const curtsig_slice *signatures, size_t count);

/* ============================================================================================== */
/* X25519 keys that sign, and public keys with a sign. */

/* The key that signs with the 32 bytes of an X25519 secret; the X25519 public key verifies.
 * qDSA's security proof does not cover one key that both signs and agrees. */
CURTSIG_CHECKED curtsig_status curtsig_qdsa25519_signing_key_from_x25519(
    curtsig_qdsa25519_signing_key *key, const uint8_t *secret, size_t secret_len);

/* Gives that secret back, to be stored. Any other key is CURTSIG_ERROR_KEY_ORIGIN. */
CURTSIG_CHECKED curtsig_status curtsig_qdsa25519_signing_key_to_x25519(
    uint8_t secret[32], const curtsig_qdsa25519_signing_key *key);

/* Gives the public key with its sign, for `verify_unequivocal`. */
CURTSIG_CHECKED curtsig_status curtsig_qdsa25519_unequivocal_key(
    uint8_t public_key[32], const curtsig_qdsa25519_signing_key *key);

/* Decodes such a key, and verifies what `sign` gave. The signature's twin is refused. */
CURTSIG_CHECKED curtsig_status curtsig_qdsa25519_verify_unequivocal(
    const uint8_t *public_key, size_t public_key_len, const uint8_t *message, size_t message_len,
    const uint8_t *signature, size_t signature_len);

/* ============================================================================================== */
/* The raw ECDH of the GLS254 paper. */

/* A scalar of 32 bytes times an uncompressed point of 64, not hashed. It accepts zero and the
 * neutral, and is for comparison with published benchmarks: protocols should use `dh_agree`. */
CURTSIG_CHECKED curtsig_status curtsig_gls254_raw_ecdh(
    uint8_t product[64], const uint8_t *scalar, size_t scalar_len, const uint8_t *point,
    size_t point_len);

/* ============================================================================================== */
/* The key files, signature files and tokens of the `curtsig` command, for keys of any scheme. A
 * build has these with the feature `formats`, as the default one does.
 *
 * - Text with a length needs no final zero. Other strings, and all that are written, end with a
 *   zero and are UTF-8. A `size` is that of your buffer, and has to cover the zero. After an error
 *   a string is empty.
 * - Times are seconds since 1970, as `time` gives them, up to the year 9999.
 * - In a build with `std` these functions use the heap, and the process aborts if that runs out.
 *   Without it, they use none, and read only UTF-8 and curtsig's own keys.
 */

/* The text is damaged, is of another kind, or needs a newer release. */
#define CURTSIG_ERROR_FORMAT (-32)
/* The signature or the token is not from a trusted key. */
#define CURTSIG_ERROR_OTHER_KEY (-33)
/* The token has a good signature, but has expired. */
#define CURTSIG_ERROR_EXPIRED (-34)
/* The file has a good signature, but not with the comment that is wanted. */
#define CURTSIG_ERROR_OTHER_COMMENT (-35)
/* Fewer trusted keys have signed the file than are required. */
#define CURTSIG_ERROR_TOO_FEW_SIGNERS (-36)
/* This build leaves out the scheme. */
#define CURTSIG_ERROR_UNSUPPORTED_SCHEME (-37)
/* The key is encrypted, and the passphrase is missing or does not open it. */
#define CURTSIG_ERROR_PASSPHRASE (-38)
/* A comment, context, payload, time, count or encoding is not one that the formats allow. */
#define CURTSIG_ERROR_INVALID_ARGUMENT (-39)
/* The result does not fit the buffer or the array. */
#define CURTSIG_ERROR_NO_ROOM (-40)

/* How a token is written. The verifier must give what the signer gave. */
typedef int curtsig_encoding;

/* URL-safe base64: the shorter text, and the command's default. */
#define CURTSIG_BASE64 0
/* Base45: the smaller QR code. */
#define CURTSIG_BASE45 1

/* The expiry of a token that has none. */
#define CURTSIG_NEVER INT64_MAX

/* Sizes that are always enough. */
#define CURTSIG_NAME_SIZE 32
#define CURTSIG_KEY_TEXT_SIZE 512
#define CURTSIG_TOKEN_SIZE(payload_len) (((payload_len) + 76) / 2 * 3)
#define CURTSIG_SIGNATURE_FILE_SIZE(old_len) (2 * (old_len) + 1280)
#define CURTSIG_MOST_KEYS(text_len) ((text_len) / 60 + 1)

/* The most stack that one of these needs on a Cortex-M, in the `firmware` profile. It takes the
 * place of CURTSIG_FIRMWARE_STACK_SIZE. */
#define CURTSIG_FORMATS_FIRMWARE_STACK_SIZE 6144

/* Why a call failed, for people: "line 3: the checksum does not match". Pass null if you have no
 * use for it. It is empty after success, and in a build without `std`, which has only statuses. */
typedef struct curtsig_cause {
    char text[256];
} curtsig_cause;

/* A public key of any scheme. It suits only the process that made it. */
typedef struct curtsig_public_key { uint64_t opaque[16]; } curtsig_public_key;

/* A secret key of any scheme. The library allocates it. */
typedef struct curtsig_secret_key curtsig_secret_key;

/* A file that arrives in pieces. */
typedef struct curtsig_file { uint64_t opaque[288]; } curtsig_file;

/* A good signature of a file. */
typedef struct curtsig_signer {
    /* The first place of its key among the trusted ones. */
    size_t key;
    /* The signed comment, which is empty if there is none. */
    char comment[1025];
} curtsig_signer;

/* What a token says besides its payload. */
typedef struct curtsig_token_info {
    /* The first second at which it is refused, or CURTSIG_NEVER. */
    int64_t expires;
    /* The first place of its key among the trusted ones. */
    size_t key;
    size_t payload_len;
} curtsig_token_info;

/* ============================================================================================== */
/* Public keys of any scheme, as `.pub` files hold them. */

/* Reads the contents of a `.pub` file, or just its line. */
CURTSIG_CHECKED curtsig_status curtsig_public_key_parse(
    curtsig_public_key *key, const char *text, size_t text_len, curtsig_cause *cause);

/* Reads a list of keys, one a line, with `#` remarks, into an array with room for `capacity`. A
 * list with no key, or with any bad one, is refused whole. It has at most
 * CURTSIG_MOST_KEYS(text_len). */
CURTSIG_CHECKED curtsig_status curtsig_public_key_parse_list(
    curtsig_public_key *keys, size_t capacity, size_t *count, const char *text, size_t text_len,
    curtsig_cause *cause);

/* Takes a scheme's name in files, such as "jq255e" or "qdsa-kummer", and the 32 bare bytes of a
 * key. */
CURTSIG_CHECKED curtsig_status curtsig_public_key_from_bytes(
    curtsig_public_key *key, const char *scheme, const uint8_t *public_key, size_t public_key_len,
    curtsig_cause *cause);

/* Gives the bare bytes, which `verifying_key_from_bytes` of the key's scheme takes. */
CURTSIG_CHECKED curtsig_status curtsig_public_key_to_bytes(
    uint8_t public_key[32], const curtsig_public_key *key);

/* Writes the key's line, without a newline. CURTSIG_KEY_TEXT_SIZE is enough. */
CURTSIG_CHECKED curtsig_status curtsig_public_key_to_text(
    char *text, size_t text_size, const curtsig_public_key *key);

/* Writes the name of the key's scheme. CURTSIG_NAME_SIZE is enough. */
CURTSIG_CHECKED curtsig_status curtsig_public_key_scheme(
    char *name, size_t name_size, const curtsig_public_key *key);

/* Writes the 16 hexadecimal digits that the command shows for the key. CURTSIG_NAME_SIZE is
 * enough. */
CURTSIG_CHECKED curtsig_status curtsig_public_key_id(
    char *id, size_t id_size, const curtsig_public_key *key);

/* ============================================================================================== */
/* Verifying tokens: a payload and its signature in one short string. */

/* Gives CURTSIG_OK only if one of the keys signed the token for this context, and it has not
 * expired by the system's clock. A null context is the empty one. Blanks around the token are
 * ignored.
 *
 * The token is decoded in `payload`, which must have as many bytes as the token has. The payload
 * then starts it, and has a zero after it. After CURTSIG_ERROR_EXPIRED there is no payload, but
 * `info` has the key and the expiry. A build for firmware has no clock, and lacks this function. */
CURTSIG_CHECKED curtsig_status curtsig_token_verify(
    curtsig_token_info *info, uint8_t *payload, size_t payload_size,
    const curtsig_public_key *keys, size_t key_count, const char *token, size_t token_len,
    const char *context, curtsig_encoding encoding, curtsig_cause *cause);

/* As `curtsig_token_verify`, at the time `now`. A clock that has lost its setting, and starts
 * again from 1970 or 2000, lets in tokens that have expired. */
CURTSIG_CHECKED curtsig_status curtsig_token_verify_at(
    curtsig_token_info *info, uint8_t *payload, size_t payload_size,
    const curtsig_public_key *keys, size_t key_count, const char *token, size_t token_len,
    const char *context, curtsig_encoding encoding, int64_t now, curtsig_cause *cause);

/* ============================================================================================== */
/* Verifying files, of any length, against their signature files. */

/* Starts a file, to sign or to verify. */
CURTSIG_CHECKED curtsig_status curtsig_file_start(curtsig_file *file);

/* Takes the next piece. If this fails, so does everything else on this file. */
CURTSIG_CHECKED curtsig_status curtsig_file_update(
    curtsig_file *file, const uint8_t *piece, size_t piece_len);

/* Gives CURTSIG_OK only if `require` distinct keys, which is at least 1, have signed all the
 * pieces so far. `signature` is the contents of the `.curtsig` file. Unless `comment` is null,
 * only signatures with exactly that comment count. Those of other keys are passed over.
 *
 * `signers` takes the good signatures, one for each key, as far as its `capacity` goes, and
 * `count` how many it took. Both may be null, with a capacity of 0. */
CURTSIG_CHECKED curtsig_status curtsig_file_verify(
    curtsig_signer *signers, size_t capacity, size_t *count, const curtsig_public_key *keys,
    size_t key_count, const curtsig_file *file, const char *signature, size_t signature_len,
    const char *comment, size_t require, curtsig_cause *cause);

/* ============================================================================================== */
/* Secret keys of any scheme, and making signature files and tokens. A build for firmware lacks
 * these. */

/* Makes a key of a scheme, such as "jq255e", from the system's random source. */
CURTSIG_CHECKED curtsig_status curtsig_secret_key_generate(
    curtsig_secret_key **key, const char *scheme, curtsig_cause *cause);

/* Reads the contents of a `.key` file. Wipe them afterwards. The passphrase may be null, and is
 * used if the key is encrypted. That takes as much memory as the file asks for: 256 MiB, as a
 * rule. */
CURTSIG_CHECKED curtsig_status curtsig_secret_key_parse(
    curtsig_secret_key **key, const char *text, size_t text_len, const char *passphrase,
    curtsig_cause *cause);

/* Takes the 32 bytes of `signing_key_to_bytes` of the scheme with this name. */
CURTSIG_CHECKED curtsig_status curtsig_secret_key_from_bytes(
    curtsig_secret_key **key, const char *scheme, const uint8_t *secret, size_t secret_len,
    curtsig_cause *cause);

/* Writes the contents of the key's file: encrypted, unless the passphrase is null.
 * CURTSIG_KEY_TEXT_SIZE is enough. */
CURTSIG_CHECKED curtsig_status curtsig_secret_key_to_text(
    char *text, size_t text_size, const curtsig_secret_key *key, const char *passphrase,
    curtsig_cause *cause);

/* Wipes and frees a key. Null is ignored. */
void curtsig_secret_key_free(curtsig_secret_key *key);

/* Gives the public key that verifies what `signer` signs. */
CURTSIG_CHECKED curtsig_status curtsig_public_key_from_secret_key(
    curtsig_public_key *key, const curtsig_secret_key *signer);

/* Writes a token that verifiers refuse from the time `expires` on, which may be CURTSIG_NEVER.
 * Anyone can read its payload. The context names an application, and a null one is empty. It is
 * signed but not sent, so the verifier must give the same. CURTSIG_TOKEN_SIZE(payload_len) is
 * enough. */
CURTSIG_CHECKED curtsig_status curtsig_token_sign(
    char *token, size_t token_size, const curtsig_secret_key *key, const uint8_t *payload,
    size_t payload_len, const char *context, curtsig_encoding encoding, int64_t expires,
    curtsig_cause *cause);

/* Writes the contents of a `.curtsig` file for all the pieces so far, with a signed comment of
 * one line, which may be null. `old` is the contents of the file's signature file, if it has
 * one: other keys' signatures are kept, and this key's is replaced.
 * CURTSIG_SIGNATURE_FILE_SIZE(old_len) is enough. */
CURTSIG_CHECKED curtsig_status curtsig_file_sign(
    char *signature, size_t signature_size, const curtsig_secret_key *key,
    const curtsig_file *file, const char *comment, const char *old, size_t old_len,
    curtsig_cause *cause);

#ifdef __cplusplus
}
#endif

#endif
