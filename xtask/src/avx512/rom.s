# Stands in for BIOS and boot loader: enters a kernel that is already in memory, by Xen's
# "x86/HVM direct boot ABI" (PVH). Linked at 0xf0000; capitals are defined on the command line.
        .intel_syntax noprefix
        .globl _start

        .code16
_start: cli
        in al, 0x92                     # enable address line 20
        or al, 2
        out 0x92, al
        lgdt cs:[gdt_pointer - _start]
        mov eax, 1                      # protected mode, no paging
        mov cr0, eax
        .byte 0x66, 0xea                # far jump with a 32-bit offset
        .long protected
        .word 8

        .code32
protected:
        mov ax, 16
        mov ds, ax
        mov es, ax
        mov ss, ax
        # Bochs reads a memory image into consecutive host blocks, but gives blocks to the machine
        # in the order of first use. So use them in order.
        mov esi, KERNEL_ADDRESS
1:      mov eax, [esi]
        add esi, 4096
        cmp esi, ROOT_ADDRESS + ROOT_SIZE
        jb 1b
        mov ebx, offset start_info
        mov eax, KERNEL_ENTRY
        jmp eax

        .balign 8
gdt:    .quad 0, 0x00cf9b000000ffff, 0x00cf93000000ffff     # null, flat code, flat data
gdt_pointer:
        .word 23
        .long gdt

        .balign 8
start_info:
        .long 0x336ec578, 1, 0, 1       # magic, version, flags, number of modules
        .long module, 0
        .long command_line, 0
        .quad 0                         # no ACPI tables
        .long memory_map, 0
        .long 2, 0                      # entries of the map
module: .quad ROOT_ADDRESS, ROOT_SIZE, 0, 0
memory_map:                             # start, size, 1 for RAM
        .quad 0, 0x9f000, 1
        .quad 0x100000, MEMORY_SIZE - 0x100000, 1
command_line:
        .incbin "cmdline"
        .byte 0

        .org 0xfff0                     # the CPU starts here
        .byte 0xea
        .word 0, 0xf000
        .org 0x10000
