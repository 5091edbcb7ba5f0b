// Starts a program on QEMU's virt machine, and prints what its `draw` costs, as the Rust programs
// do.

#include <stddef.h>

#include "benchmark.h"

#define PAINT 0x57ACC0DEu
enum { PAINTED_WORDS = 16 * 1024 };

// The operations of semihosting, and their arguments.
enum { SYS_OPEN = 0x01, SYS_WRITE = 0x05, SYS_EXIT = 0x18 };
enum { MODE_WRITE = 4, APPLICATION_EXIT = 0x20026 };

// QEMU's RAM starts as zeros, so nothing needs clearing.
__asm__(".section .start, \"ax\"\n"
        ".global _start\n"
        "_start: la sp, stack_top\n"
        "j measure\n"
        // The emulator knows a call by these three instructions, which must not be compressed.
        ".option push\n"
        ".option norvc\n"
        ".balign 16\n"
        "semihost: slli zero, zero, 0x1f\n"
        "ebreak\n"
        "srai zero, zero, 7\n"
        "ret\n"
        ".option pop\n"
        ".text");

uintptr_t semihost(uintptr_t operation, uintptr_t argument);

static uint16_t panel[WIDTH * HEIGHT];

// The compiler may call these two. They go a byte at a time, as a C library built for size does.
void *memcpy(void *to, const void *from, size_t size) {
    for (size_t at = 0; at < size; ++at) ((char *)to)[at] = ((const char *)from)[at];
    return to;
}

void *memset(void *to, int byte, size_t size) {
    for (size_t at = 0; at < size; ++at) ((char *)to)[at] = (char)byte;
    return to;
}

static void print(uint32_t number) {
    char text[11];
    size_t start = sizeof text;
    text[--start] = ' ';
    do {
        text[--start] = (char)('0' + number % 10);
        number /= 10;
    } while (number);
    const uintptr_t open[] = {(uintptr_t)":tt", MODE_WRITE, 3};
    const uintptr_t output = semihost(SYS_OPEN, (uintptr_t)open);
    const uintptr_t write[] = {output, (uintptr_t)(text + start), sizeof text - start};
    semihost(SYS_WRITE, (uintptr_t)write);
}

// Runs `draw`. The stack is filled with a pattern first, to see how much of it is overwritten.
void measure(void) {
    volatile uint32_t *top;
    __asm__ volatile("mv %0, sp" : "=r"(top));
    volatile uint32_t *deepest = top - PAINTED_WORDS;
    for (volatile uint32_t *at = deepest; at < top; ++at) *at = PAINT;

    uint32_t start, end;
    __asm__ volatile("csrr %0, minstret" : "=r"(start) : : "memory");
    draw(panel);
    __asm__ volatile("csrr %0, minstret" : "=r"(end) : : "memory");

    while (deepest < top && *deepest == PAINT) ++deepest;
    uint32_t checksum = 0;
    for (size_t at = 0; at < WIDTH * HEIGHT; ++at) checksum = checksum * 31 + panel[at];
    print(end - start);
    print(0); // C draws straight into the panel, with no calls to it.
    print((uint32_t)(top - deepest) * sizeof *top);
    print(checksum);
    semihost(SYS_EXIT, APPLICATION_EXIT);
}
