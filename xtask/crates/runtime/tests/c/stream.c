// Tests the decoders on the examples in docs/reference/streams.md, and on random tokens that
// are written here as that page specifies.

#include "check.h"

#include "../../c/stream.h"

enum { WIDTH = 50, ENOUGH_BYTES = 6000, CAPACITY = 4 * ENOUGH_BYTES };

// A stream that is being written, and what it must decode to.
typedef struct {
    uint8_t encoded[CAPACITY], plain[CAPACITY];
    int bits, length;
} sample;

static void put_bits(sample *s, int value, int count) {
    while (count--) {
        if (value >> count & 1) s->encoded[s->bits / 8] |= (uint8_t)(0x80 >> s->bits % 8);
        ++s->bits;
    }
}

// Writes a random unit of `bits` bits to the stream, and to the decoded bytes.
static void put_literal(sample *s, int unit, int bits) {
    int value = random_below(1 << bits);
    put_bits(s, value, bits);
    while (unit--) s->plain[s->length++] = (uint8_t)(value >> 8 * unit);
}

static void repeat(sample *s, int distance, int count) {
    for (; count--; ++s->length) {
        s->plain[s->length] = s->length < distance ? 0 : s->plain[s->length - distance];
    }
}

static void write_rle(sample *s, int unit) {
    while (s->length < ENOUGH_BYTES) {
        int count = random_below(4) ? 1 + random_below(5) : 127;
        if (random_below(2)) {
            put_bits(s, count, 8);
            put_literal(s, unit, 8 * unit);
            repeat(s, unit, (count - 1) * unit);
        } else {
            put_bits(s, 128 + count, 8);
            while (count--) put_literal(s, unit, 8 * unit);
        }
    }
}

// Writes the code of a random kind of copy, and returns its distance. `row` is in units too.
static int put_distance(sample *s, int unit, int row) {
    int farthest = GSRT_WINDOW / unit;
    int near = 2 + random_below(32);
    int far = random_below(3) ? 1 + random_below(farthest) : farthest;
    const struct {
        int code, bits, distance;
    } kinds[] = {
        {1, 2, row},                    // 01
        {4, 3, 1},                      // 100
        {5 << 5 | (near - 2), 8, near}, // 101, and 5 bits
        {6 << 10 | (far - 1), 13, far}, // 110, and 10 bits
        {14, 4, row + 1},               // 1110
        {15, 4, row - 1},               // 1111
    };
    int kind = random_below(COUNT(kinds));
    put_bits(s, kinds[kind].code, kinds[kind].bits);
    return kinds[kind].distance;
}

static void write_lz(sample *s, int unit, int row) {
    int literal_bits = 8 * unit - random_below(4);
    put_bits(s, literal_bits - 1, 4);
    while (s->length < ENOUGH_BYTES) {
        if (random_below(3)) {
            put_bits(s, 0, 2);
            put_literal(s, unit, literal_bits);
            continue;
        }
        int distance = put_distance(s, unit, row);
        int length = 1 + random_below(random_below(40) ? 12 : 1000), zeros = 0;
        while ((length + 3) >> (zeros + 3)) ++zeros;
        put_bits(s, 0, zeros);
        put_bits(s, length + 3, zeros + 3);
        repeat(s, distance * unit, length * unit);
    }
}

// Opens a stream in a heap block that has a window only if the options call for one.
static gsrt_stream *open_sample(gsrt_options options, const sample *s, int method, int width,
                                unsigned bpp) {
    const uint8_t *data = store(options, s->encoded, (size_t)(s->bits + 7) / 8);
    int is_mask = random_below(2);
    gsrt_compressed frame = {is_mask ? NULL : data, is_mask ? data : NULL, (uint16_t)width, 1, 0,
                             (uint8_t)method};
    gsrt_lz_stream garbage;
    memset(&garbage, 0xA5, sizeof garbage);
    // The block leaves out the padding after the window, which would hide an overrun.
    size_t lz_size = offsetof(gsrt_lz_stream, window) + GSRT_WINDOW;
    gsrt_stream *stream = store(0, &garbage, options & GSRT_LZ ? lz_size : sizeof *stream);
    gsrt_open(options, stream, store(options, &frame, sizeof frame), is_mask, bpp);
    return stream;
}

// Decodes a sample three times: whole, in pieces of which some are skipped, and as words.
static void check_decodes(gsrt_options options, const sample *s, int method, int width,
                          unsigned bpp) {
    gsrt_stream *stream = open_sample(options, s, method, width, bpp);
    uint8_t *bytes = calloc((size_t)s->length, 1);
    gsrt_read(options, stream, bytes, (uint32_t)s->length);
    CHECK(memcmp(bytes, s->plain, (size_t)s->length) == 0);
    CHECK(stream->decoded == (uint32_t)s->length);

    gsrt_rewind(stream);
    for (int at = 0, count; at < s->length; at += count) {
        count = random_below(s->length - at < 9 ? s->length - at + 1 : 9);
        int is_skipped = random_below(2);
        gsrt_read(options, stream, is_skipped ? NULL : bytes, (uint32_t)count);
        CHECK(is_skipped || memcmp(bytes, s->plain + at, (size_t)count) == 0);
    }

    gsrt_rewind(stream);
    gsrt_read16(options, stream, NULL, 1);
    for (int at = 2; at + 1 < s->length; at += 2) {
        uint16_t word;
        gsrt_read16(options, stream, &word, 1);
        CHECK(word == s->plain[at] * 256 + s->plain[at + 1]);
    }
    free(bytes);
    free_stored();
}

static void check_random(int options, int method, unsigned bpp) {
    static sample s;
    int unit = bpp == 16 ? 2 : bpp == 24 && method == GSRT_METHOD_RLE ? 3 : 1;
    int stride = options & GSRT_PAGES ? WIDTH : (WIDTH * (int)bpp + 7) / 8;
    for (int round = 0; round < 5; ++round) {
        CASE("options %d, method %d, bpp %u, round %d", options, method, bpp, round);
        memset(&s, 0, sizeof s);
        if (method == GSRT_METHOD_RLE) write_rle(&s, unit);
        if (method == GSRT_METHOD_LZ) write_lz(&s, unit, stride / unit);
        while (s.length < ENOUGH_BYTES) put_literal(&s, 1, 8);
        check_decodes((gsrt_options)options, &s, method, WIDTH, bpp);
    }
}

static void check_documented_examples(void) {
    static const sample rle = {
        {2, 0, 2, 5, 2, 0, 2, 5, 4, 7}, {0, 0, 5, 5, 0, 0, 5, 5, 7, 7, 7, 7}, 80, 12};
    static const sample lz = {
        {0x26, 0x96, 0x47, 0x9E, 0x60}, {0, 0, 5, 5, 0, 0, 5, 5, 7, 7, 7, 7}, 36, 12};
    CASE("the documented examples");
    check_decodes(GSRT_RLE, &rle, GSRT_METHOD_RLE, 4, 8);
    check_decodes(GSRT_LZ, &lz, GSRT_METHOD_LZ, 4, 8);
}

int main(void) {
    static const unsigned depths[] = {1, 2, 4, 8, 16, 24};
    static const int method_options[] = {0, GSRT_RLE, GSRT_LZ};
    check_documented_examples();
    for (int method = GSRT_METHOD_NONE; method <= GSRT_METHOD_LZ; ++method) {
        for (int each = 0; each < COUNT(depths); ++each) {
            check_random(method_options[method], method, depths[each]);
            check_random(GSRT_PROGMEM | GSRT_RLE | GSRT_LZ, method, depths[each]);
        }
        check_random(method_options[method] | GSRT_PAGES, method, 1);
    }
    return 0;
}
