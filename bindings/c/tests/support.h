/* Random sources, and the lines of a vector file. */

#include "checks.h"

#define TRY(call) if ((call) != CURTSIG_OK) return REJECTED
/* The pointer and the length of an argument of the question `q`. */
#define ARG(i) q->args[i].data, q->args[i].len

static bool is_zero(const void *data, size_t len) {
    const uint8_t *bytes = (const uint8_t *)data;
    return bytes[0] == 0 && memcmp(bytes, bytes + 1, len - 1) == 0;
}

static int counting_source(void *context, uint8_t *out, size_t len) {
    while (len-- > 0) *out++ = ++*(uint8_t *)context;
    return 0;
}

static int failing_source(void *context, uint8_t *out, size_t len) {
    return 1 + counting_source(context, out, len);
}

enum { MOST_ARGS = 4 };

typedef struct {
    const char *operation;
    /* Each is null if empty. Otherwise it is at an odd address, and ends where its allocation does. */
    curtsig_slice args[MOST_ARGS];
    /* Of the argument that names a hash function: 0 for "raw". */
    curtsig_hash hash;
    /* The answer, unless it is a refusal. It starts as "ok". */
    char answer[160];
} question;

typedef enum { ANSWERED, REJECTED, UNKNOWN } outcome;

static bool asks(const question *q, const char *operation) {
    return strcmp(q->operation, operation) == 0;
}

static outcome answer_with(question *q, const uint8_t *bytes, size_t len, const char *suffix) {
    for (size_t i = 0; i < len; i++) snprintf(q->answer + 2 * i, 3, "%02x", bytes[i]);
    strcpy(q->answer + 2 * len, suffix);
    return ANSWERED;
}

static void read_argument(question *q, size_t i, const char *word) {
    static const struct { const char *name; curtsig_hash hash; } hashes[] = {
        {"raw", 0},
        {"sha256", CURTSIG_HASH_SHA256},
        {"sha384", CURTSIG_HASH_SHA384},
        {"sha512", CURTSIG_HASH_SHA512},
        {"sha512256", CURTSIG_HASH_SHA512_256},
        {"sha3256", CURTSIG_HASH_SHA3_256},
        {"sha3384", CURTSIG_HASH_SHA3_384},
        {"sha3512", CURTSIG_HASH_SHA3_512},
        {"blake2s", CURTSIG_HASH_BLAKE2S},
        {"blake2b", CURTSIG_HASH_BLAKE2B},
        {"blake3", CURTSIG_HASH_BLAKE3},
    };
    for (size_t h = 0; h < sizeof hashes / sizeof *hashes; h++) {
        if (strcmp(word, hashes[h].name) == 0) {
            q->hash = hashes[h].hash;
            return;
        }
    }
    size_t len = strlen(word) / 2;
    if (len == 0) return;
    uint8_t *bytes = (uint8_t *)malloc(len + 1);
    if (!bytes) abort();
    for (size_t b = 0; b < len; b++) {
        const char digits[] = {word[2 * b], word[2 * b + 1], 0};
        bytes[b + 1] = (uint8_t)strtoul(digits, NULL, 16);
    }
    q->args[i].data = bytes + 1;
    q->args[i].len = len;
}

/* C has no points and scalars, so it leaves out the questions about them. */
static bool is_arithmetic(const question *q) {
    static const char *const names[] = {"decode", "add",    "neg", "xdouble", "mul",
                                        "mulgen", "reduce", "map", "hash"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (asks(q, names[i])) return true;
    }
    return false;
}

static void run_vectors(const char *directory, const char *scheme, outcome (*answer)(question *)) {
    static char line[1 << 17], words[sizeof line];
    snprintf(line, sizeof line, "%s/%s.txt", directory, scheme);
    FILE *file = fopen(subject = line, "r");
    CHECK(file != NULL);
    unsigned count = 0;
    while (fgets(line, sizeof line, file)) {
        if (strncmp(line, scheme, strlen(scheme)) != 0) continue;
        line[strcspn(line, "\r\n")] = 0;
        char *equals = strstr(strcpy(words, line), " = ");
        if (!equals) abort();
        *equals = 0;
        question q = {strtok(words + strlen(scheme), " "), {{NULL, 0}}, 0, "ok"};
        if (is_arithmetic(&q)) continue;
        const char *word;
        for (size_t i = 0; i < MOST_ARGS && (word = strtok(NULL, " ")); i++) {
            read_argument(&q, i, word);
        }
        outcome result = answer(&q);
        CHECK(result != UNKNOWN);
        CHECK(strcmp(result == REJECTED ? "reject" : q.answer, equals + 3) == 0);
        for (size_t i = 0; i < MOST_ARGS; i++) {
            if (q.args[i].data) free((void *)(q.args[i].data - 1));
        }
        count++;
    }
    fclose(file);
    CHECK(count > 150);
    printf("%s: %u vectors\n", subject = scheme, count);
}
