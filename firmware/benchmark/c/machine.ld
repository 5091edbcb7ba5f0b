/* QEMU's virt machine starts at the bottom of its RAM when it has no BIOS. */
ENTRY(_start)

SECTIONS {
    . = 0x80000000;
    .text : { KEEP(*(.start)) *(.text .text.*) }
    .rodata : { *(.rodata .rodata.* .srodata .srodata.*) }
    .data : { *(.data .data.* .sdata .sdata.*) }
    .bss : ALIGN(4096) { *(.bss .bss.* .sbss .sbss.*) }
    stack_top = 0x81000000;
}
