// Provides what every test of the C runtime needs. Include it before the runtime's headers.
//
// All data is given a heap block of exactly its size, so that AddressSanitizer reports an access
// even one byte outside it. Flash is simulated by storing bytes inverted, so that data comes out
// wrong if it is read from the wrong address space, as it would on an AVR.

#ifndef CHECK_H
#define CHECK_H

#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define pgm_read_byte(at) ((uint8_t)(*(at) ^ 0xFF))
#define pgm_read_word(at) ((uint16_t)(*(at) ^ 0xFFFF))

#include "../../c/options.h"

#define COUNT(array) ((int)(sizeof(array) / sizeof(array)[0]))

// Describes the case in hand, for a failed check to print.
static char current_case[200];
#define CASE(...) snprintf(current_case, sizeof current_case, __VA_ARGS__)

#define CHECK(condition)                                                                           \
    do {                                                                                           \
        if (!(condition)) {                                                                        \
            fprintf(stderr, "%s:%d: %s (%s)\n", __FILE__, __LINE__, #condition, current_case);     \
            exit(1);                                                                               \
        }                                                                                          \
    } while (0)

// Returns a number from 0 to `end - 1`, from a xorshift generator that gives the same on every run.
static inline int random_below(int end) {
    static uint32_t state = 1;
    state ^= state << 13;
    state ^= state >> 17;
    state ^= state << 5;
    return (int)(state % (uint32_t)end);
}

static void *blocks[64];
static int block_count;

// Copies data to where an output with these options keeps it. It lasts until `free_stored`.
static inline void *store(gsrt_options options, const void *data, size_t size) {
    uint8_t *block = malloc(size);
    CHECK(block && block_count < COUNT(blocks));
    memcpy(block, data, size);
    if (options & GSRT_PROGMEM) {
        for (size_t at = 0; at < size; ++at) block[at] ^= 0xFF;
    }
    blocks[block_count++] = block;
    return block;
}

static inline void free_stored(void) {
    while (block_count) free(blocks[--block_count]);
}

#endif
