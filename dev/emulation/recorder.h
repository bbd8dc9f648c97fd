/* Records what an emulated program does between its calls of two marker functions.
 *
 * The record goes to file descriptor 3 in 64-bit words, which xtask/src/trace reads. An event has
 * its kind in the top byte, then a byte of cycles (zero if unknown), then an address. Each region
 * ends with an END event, whose address is the first marker's, and a `struct summary`. */

#ifndef RECORDER_H
#define RECORDER_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define START_MARKER "trace_start"
#define STOP_MARKER "trace_stop"

enum kind { INSTRUCTION, LOAD, STORE, END };
enum { MAX_DETAILED = 64, BUFFER_WORDS = 8192 };

struct summary {
    uint64_t instructions, code_hash, data_hash, stack_top, stack_lowest;
};

static struct {
    FILE *out;
    uint64_t buffer[BUFFER_WORDS];
    size_t buffered;
    /* The regions whose every event is wanted. */
    uint64_t detailed[MAX_DETAILED];
    size_t detailed_count;
    bool all_detailed;

    uint64_t region, marker, stack_floor;
    bool is_open, is_detailed;
    struct summary summary;
} recorder;

static bool recorder_open(void) {
    recorder.out = fdopen(3, "wb");
    return recorder.out != NULL;
}

/* Takes `events=all` or `events=REGION`. */
static bool recorder_option(const char *option) {
    unsigned long region;
    if (strcmp(option, "events=all") == 0) {
        recorder.all_detailed = true;
    } else if (sscanf(option, "events=%lu", &region) == 1 && recorder.detailed_count < MAX_DETAILED) {
        recorder.detailed[recorder.detailed_count++] = region;
    } else {
        fprintf(stderr, "bad option: %s\n", option);
        return false;
    }
    return true;
}

static void write_out(const void *data, size_t size) {
    if (fwrite(data, 1, size, recorder.out) != size || fflush(recorder.out) != 0) {
        _Exit(EXIT_FAILURE);
    }
}

static void flush_events(void) {
    write_out(recorder.buffer, recorder.buffered * sizeof(uint64_t));
    recorder.buffered = 0;
}

static inline void emit(enum kind kind, uint64_t cycles, uint64_t address) {
    recorder.buffer[recorder.buffered++] = (uint64_t)kind << 56 | cycles << 48 | address;
    if (recorder.buffered == BUFFER_WORDS) {
        flush_events();
    }
}

/* A bijection in each argument, so that one differing address always changes the hash. */
static inline uint64_t mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15u;
    return hash ^ hash >> 32;
}

/* For each instruction of the first marker. */
static void record_start(uint64_t address) {
    if (recorder.is_open) {
        return;
    }
    recorder.is_open = true;
    recorder.marker = address;
    recorder.summary = (struct summary){0};
    recorder.is_detailed = recorder.all_detailed;
    for (size_t i = 0; i < recorder.detailed_count; i++) {
        recorder.is_detailed |= recorder.detailed[i] == recorder.region;
    }
}

/* Accesses from `floor` up to `top` count as the region's stack. */
static void record_stack(uint64_t floor, uint64_t top) {
    recorder.stack_floor = floor;
    recorder.summary.stack_top = recorder.summary.stack_lowest = top;
}

static inline void record_instruction(uint64_t address, unsigned cycles) {
    if (!recorder.is_open) {
        return;
    }
    recorder.summary.instructions++;
    recorder.summary.code_hash = mix(recorder.summary.code_hash, address << 8 | cycles);
    if (recorder.is_detailed) {
        emit(INSTRUCTION, cycles, address);
    }
}

/* For instructions that run one after the other. Only the first has an event. */
static inline void record_block(uint64_t address, unsigned count) {
    record_instruction(address, 0);
    recorder.summary.instructions += recorder.is_open ? count - 1 : 0;
}

static inline void record_access(enum kind kind, uint64_t address) {
    if (!recorder.is_open) {
        return;
    }
    recorder.summary.data_hash = mix(recorder.summary.data_hash, address << 8 | kind);
    if (address < recorder.summary.stack_lowest && address >= recorder.stack_floor) {
        recorder.summary.stack_lowest = address;
    }
    if (recorder.is_detailed) {
        emit(kind, 0, address);
    }
}

/* For each instruction of the second marker. */
static void record_stop(void) {
    if (!recorder.is_open) {
        return;
    }
    recorder.is_open = false;
    recorder.region++;
    emit(END, 0, recorder.marker);
    flush_events();
    write_out(&recorder.summary, sizeof recorder.summary);
}

#endif
