/* Checks, and the names of the SCHEME in hand. */

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <curtsig.h>

#define JOIN_(a, b, c) a##b##c
#define JOIN(a, b, c) JOIN_(a, b, c)
/* A name of the library's, and one of ours. */
#define LIB(name) JOIN(curtsig_, SCHEME, _##name)
#define OUR(name) JOIN(SCHEME, _, name)

#define CHECK(condition) check(condition, #condition, __FILE__, __LINE__)
#define OK(call) CHECK((call) == CURTSIG_OK)
#define FAILS(error, call) CHECK((call) == CURTSIG_ERROR_##error)

/* What is being tested, for the message of a failure. */
static const char *subject = "";

static void check(bool holds, const char *condition, const char *file, int line) {
    if (!holds) {
        fprintf(stderr, "%s:%d: failed: %s\nin: %s\n", file, line, condition, subject);
        exit(1);
    }
}
