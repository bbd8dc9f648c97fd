/* Holds Rust's name for what this compiler builds for, with the flags that it was given. */

#include <limits.h> /* For the C library's name. */

#if defined(__x86_64__) && !defined(__ILP32__)
#define CPU "x86_64"
#elif defined(__i386__)
#define CPU "i686"
#elif defined(__AARCH64EL__) && !defined(__ILP32__)
#define CPU "aarch64"
#elif defined(__ARMEL__) && __ARM_ARCH >= 7
#define CPU "armv7"
#elif defined(__ARMEL__) && __ARM_ARCH == 6
#define CPU "arm"
#elif defined(__riscv) && __riscv_xlen == 64
#define CPU "riscv64gc"
#elif defined(__powerpc64__) && defined(__LITTLE_ENDIAN__)
#define CPU "powerpc64le"
#elif defined(__s390x__)
#define CPU "s390x"
#else
#define CPU "unknown"
#endif

#if defined(__ANDROID__)
#define SYSTEM "linux-android"
#elif defined(__linux__) && defined(__GLIBC__)
#define SYSTEM "unknown-linux-gnu"
#elif defined(__linux__)
#define SYSTEM "unknown-linux-musl" /* It has no macro. */
#elif defined(__ENVIRONMENT_MAC_OS_X_VERSION_MIN_REQUIRED__)
#define SYSTEM "apple-darwin"
#elif defined(__FreeBSD__)
#define SYSTEM "unknown-freebsd"
#else
#define SYSTEM "unknown"
#endif

#if defined(__ARM_PCS_VFP) && defined(__arm__)
#define ABI "eabihf"
#elif defined(__arm__)
#define ABI "eabi"
#else
#define ABI ""
#endif

const char rust_target[] = "rust_target=" CPU "-" SYSTEM ABI;
