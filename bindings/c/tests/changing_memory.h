/* A message that changes each time it has been read, with no race. It lies on two pages, of which
 * only one can be read at a time. Whenever a reader comes back to the first, a bit there flips. */

#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

static struct {
    uint8_t *pages, *byte;
    /* Of the allocation before the boundary, and after it. */
    size_t half;
    volatile sig_atomic_t readings;
    struct sigaction before;
} changing;

static void allow_half(size_t half, int access) {
    if (mprotect(changing.pages + half * changing.half, changing.half, access) != 0) abort();
}

static void turn_page(int number, siginfo_t *fault, void *context) {
    const size_t half = ((uintptr_t)fault->si_addr - (uintptr_t)changing.pages) / changing.half;
    (void)number, (void)context;
    if (half > 1) abort();
    allow_half(half, PROT_READ | PROT_WRITE);
    allow_half(1 - half, PROT_NONE);
    if (half == 0 && changing.readings++ > 0) *changing.byte ^= 1;
}

/* Gives `len` bytes, a multiple of 32, that are all zeros when they are first read. No load of up to
 * 16 bytes, counted from their start, needs both halves. */
static const uint8_t *start_changing(size_t len) {
    const size_t page = (size_t)sysconf(_SC_PAGESIZE);
    struct sigaction action;
    changing.half = (len / page + 1) * page;
    void *pages = mmap(NULL, 2 * changing.half, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(pages != MAP_FAILED);
    changing.pages = (uint8_t *)pages;
    changing.byte = changing.pages + changing.half - len / 2;
    changing.readings = 0;
    memset(&action, 0, sizeof action);
    action.sa_sigaction = turn_page;
    action.sa_flags = SA_SIGINFO;
    CHECK(sigaction(SIGSEGV, &action, &changing.before) == 0);
    return changing.byte;
}

/* Gives the number of readings. */
static int stop_changing(void) {
    CHECK(sigaction(SIGSEGV, &changing.before, NULL) == 0);
    CHECK(munmap(changing.pages, 2 * changing.half) == 0);
    return changing.readings;
}
