/* `--defsym=flash_start=ADDRESS` moves a program. The stack lies below the data, so that it cannot
 * overflow unnoticed. */

ENTRY(reset)
PROVIDE(flash_start = 0);
stack_top = 0x20000000 + 96K;

SECTIONS {
    .text flash_start : { KEEP(*(.vectors)) *(.text .text.*) }
    .rodata : { *(.rodata .rodata.*) }
    .ARM.exidx : { *(.ARM.exidx .ARM.exidx.*) }
    data_image = ALIGN(8);

    . = stack_top;
    .data : AT(data_image) { data_start = .; *(.data .data.*) data_end = .; }
    .bss (NOLOAD) : AT(ADDR(.bss)) { *(.bss .bss.* COMMON) bss_end = .; }
}
