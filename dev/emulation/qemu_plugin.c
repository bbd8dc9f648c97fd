/* The recorder as a TCG plugin, for qemu-user and qemu-system alike. The guest has one thread, and
 * keeps its symbols. If its first marker writes to the stack, the stack is measured from there. */

#include "recorder.h"

/* Version 1 of QEMU's plugin interface, for which distributions ship no header. */
struct qemu_plugin_tb;
struct qemu_plugin_insn;
typedef void translated_fn(uint64_t id, struct qemu_plugin_tb *block);
typedef void executed_fn(unsigned cpu, void *data);
typedef void accessed_fn(unsigned cpu, uint32_t info, uint64_t address, void *data);
enum { NO_REGISTERS = 0, LOADS_AND_STORES = 3 };

void qemu_plugin_register_vcpu_tb_trans_cb(uint64_t id, translated_fn *callback);
void qemu_plugin_register_vcpu_tb_exec_cb(struct qemu_plugin_tb *block, executed_fn *callback,
                                          int flags, void *data);
void qemu_plugin_register_vcpu_insn_exec_cb(struct qemu_plugin_insn *instruction,
                                            executed_fn *callback, int flags, void *data);
void qemu_plugin_register_vcpu_mem_cb(struct qemu_plugin_insn *instruction, accessed_fn *callback,
                                      int flags, int accesses, void *data);
size_t qemu_plugin_tb_n_insns(const struct qemu_plugin_tb *block);
struct qemu_plugin_insn *qemu_plugin_tb_get_insn(const struct qemu_plugin_tb *block, size_t index);
uint64_t qemu_plugin_insn_vaddr(const struct qemu_plugin_insn *instruction);
const char *qemu_plugin_insn_symbol(const struct qemu_plugin_insn *instruction);
bool qemu_plugin_mem_is_store(uint32_t info);
unsigned qemu_plugin_mem_size_shift(uint32_t info);

int qemu_plugin_version = 1;

/* No other memory may lie this close below the stack pointer. */
enum { STACK_REACH = 1 << 20 };

/* The option `aligned=on` ends the run at an access in a region that is not aligned. */
static bool needs_alignment;

/* The option `steps=off` gives an event only for the first instruction of each block. */
static bool wants_steps = true;

static void on_start(unsigned cpu, void *address) {
    record_start((uintptr_t)address);
}

static void on_start_access(unsigned cpu, uint32_t info, uint64_t address, void *data) {
    uint64_t end = address + (1u << qemu_plugin_mem_size_shift(info));
    if (qemu_plugin_mem_is_store(info) && end > recorder.summary.stack_top) {
        record_stack(end - STACK_REACH, end);
    }
}

static void on_stop(unsigned cpu, void *data) {
    record_stop();
}

static void on_instruction(unsigned cpu, void *address) {
    record_instruction((uintptr_t)address, 0);
}

/* `block` is the address of its first instruction, and then 16 bits that count them. */
static void on_block(unsigned cpu, void *block) {
    record_block((uintptr_t)block >> 16, (uintptr_t)block & 0xffff);
}

static void on_access(unsigned cpu, uint32_t info, uint64_t address, void *data) {
    if (needs_alignment && recorder.is_open && address % (1u << qemu_plugin_mem_size_shift(info))) {
        fputs("an access is not aligned\n", stderr);
        _Exit(EXIT_FAILURE);
    }
    record_access(qemu_plugin_mem_is_store(info) ? STORE : LOAD, address);
}

static bool is_in(const struct qemu_plugin_insn *instruction, const char *function) {
    const char *symbol = qemu_plugin_insn_symbol(instruction);
    return symbol != NULL && strcmp(symbol, function) == 0;
}

/* Every jump ends a block, so one that starts runs to its end, and within one function. Where it
 * can be, it is recorded in one step, which is several times faster. */
static void on_translation(uint64_t id, struct qemu_plugin_tb *block) {
    size_t count = qemu_plugin_tb_n_insns(block);
    struct qemu_plugin_insn *first = qemu_plugin_tb_get_insn(block, 0);
    uintptr_t start = qemu_plugin_insn_vaddr(first);
    bool starts = is_in(first, START_MARKER), stops = is_in(first, STOP_MARKER);
    bool wants_events = recorder.all_detailed || recorder.detailed_count > 0;
    bool is_stepped = !starts && !stops && wants_events && wants_steps;
    if (starts || stops) {
        qemu_plugin_register_vcpu_tb_exec_cb(block, starts ? on_start : on_stop, NO_REGISTERS,
                                             (void *)start);
    } else if (!is_stepped) {
        qemu_plugin_register_vcpu_tb_exec_cb(block, on_block, NO_REGISTERS,
                                             (void *)(start << 16 | count));
    }
    for (size_t i = 0; i < count; i++) {
        struct qemu_plugin_insn *instruction = qemu_plugin_tb_get_insn(block, i);
        void *address = (void *)(uintptr_t)qemu_plugin_insn_vaddr(instruction);
        if (is_stepped) {
            qemu_plugin_register_vcpu_insn_exec_cb(instruction, on_instruction, NO_REGISTERS, address);
        }
        qemu_plugin_register_vcpu_mem_cb(instruction, starts ? on_start_access : on_access,
                                         NO_REGISTERS, LOADS_AND_STORES, NULL);
    }
}

int qemu_plugin_install(uint64_t id, const void *info, int argc, char **argv) {
    for (int i = 0; i < argc; i++) {
        if (strcmp(argv[i], "aligned=on") == 0) {
            needs_alignment = true;
        } else if (strcmp(argv[i], "steps=off") == 0) {
            wants_steps = false;
        } else if (!recorder_option(argv[i])) {
            return -1;
        }
    }
    qemu_plugin_register_vcpu_tb_trans_cb(id, on_translation);
    return recorder_open() ? 0 : -1;
}
