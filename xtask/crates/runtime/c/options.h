// Defines the options in which outputs differ, and reads data from flash or from RAM.
//
// Names that start with `gsrt_` or `GSRT_` are internal to gridsprite's runtime. A program calls
// the wrappers in its generated header, which pass that output's options as a constant. The
// optimizer then removes the code for every other option.

#ifndef GSRT_OPTIONS_H
#define GSRT_OPTIONS_H

#include <stddef.h>
#include <stdint.h>

// These chips need special instructions to read flash. The first header that includes the runtime
// may have nothing in flash, while a later one has, so this cannot be left to those headers.
#if !defined(pgm_read_byte) && defined(__AVR__)
#include <avr/pgmspace.h>
#elif !defined(pgm_read_byte) && defined(ARDUINO) && defined(ESP8266)
#include <pgmspace.h>
#endif

// A set of the flags below. With a narrower type, GCC stops propagating it from call to call.
typedef unsigned gsrt_options;

enum {
    GSRT_PROGMEM = 1,         // Every array and table is marked PROGMEM.
    GSRT_LSB_FIRST = 2,       // The leftmost pixel of a byte is in its low bits.
    GSRT_PAGES = 4,           // A byte is a column of 8 pixels, with the top one in bit 0.
    GSRT_SWAPPED = 8,         // RGB565 values have their two bytes swapped.
    GSRT_RLE = 16,            // Some frame is compressed with RLE.
    GSRT_LZ = 32,             // Some frame is compressed with LZ, so every stream has a window.
    GSRT_CONTEXT_COLORS = 64, // Some frame is context-coded, and has pixels of several bytes.
    GSRT_MODELLED_TEXT = 128  // Some font is modelled.
};

// Makes the option which says that some frame is context-coded, and that the decoder needs this
// many bytes for a row. The other macro gives those bytes back, rounded up, or else 0.
#define GSRT_CONTEXT(row_bytes) (((row_bytes) + 31u) / 32 << 8)
#define GSRT_ROW_BYTES(options) (((unsigned)(options) >> 8) * 32)

// Marks a function that must be compiled into each caller, so that the constants and callbacks
// that it is given cost nothing even at -Os.
#ifdef __GNUC__
#define GSRT_ALWAYS_INLINE static inline __attribute__((always_inline))
#else
#define GSRT_ALWAYS_INLINE static inline
#endif

// Whether to leave out the loops and tests that only save time. They would double the size of the
// drawing code on an AVR, which has little flash.
#if !defined(GSRT_COMPACT) && defined(__AVR__)
#define GSRT_COMPACT 1
#elif !defined(GSRT_COMPACT)
#define GSRT_COMPACT 0
#endif

// Marks a function that is called so often that it is worth a copy in each caller, even at -Os.
#if GSRT_COMPACT
#define GSRT_HOT static inline
#else
#define GSRT_HOT GSRT_ALWAYS_INLINE
#endif

#ifdef pgm_read_byte

// Reads a byte of generated data.
GSRT_ALWAYS_INLINE uint8_t gsrt_byte(gsrt_options options, const uint8_t *at) {
    if (options & GSRT_PROGMEM) return pgm_read_byte(at);
    return *at;
}

// Reads 16 bits of generated data.
GSRT_ALWAYS_INLINE uint16_t gsrt_word(gsrt_options options, const uint16_t *at) {
    if (options & GSRT_PROGMEM) return pgm_read_word(at);
    return *at;
}

static inline void gsrt_copy_from_flash(void *to, const void *from, size_t size) {
    while (size--) ((uint8_t *)to)[size] = pgm_read_byte((const uint8_t *)from + size);
}

// Assigns generated data of any type, such as a struct, to the variable `to`.
#define GSRT_LOAD(options, to, from)                                                               \
    ((GSRT_PROGMEM & (options)) ? gsrt_copy_from_flash(&(to), &(from), sizeof(to))                 \
                                : (void)((to) = (from)))

#else

// On every other chip, flash is read as any memory is.
#define gsrt_byte(options, at) ((void)(options), *(at))
#define gsrt_word(options, at) ((void)(options), *(at))
#define GSRT_LOAD(options, to, from) ((void)(options), (void)((to) = (from)))

#endif

#endif
