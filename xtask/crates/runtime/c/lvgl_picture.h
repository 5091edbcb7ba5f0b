// Decodes one of gridsprite's compressed pictures for LVGL 8 or 9, from the top down. Include
// `lvgl.h` first.
//
// A picture is a signature, and then a movie whose first frame is one delta. LVGL opens an image
// again for each strip of the screen that it draws. So a picture that is closed half way down is
// parked, and goes on from that row if it is the next to be opened.

#ifndef GSRT_LVGL_PICTURE_H
#define GSRT_LVGL_PICTURE_H

#include <stdbool.h>

#include "movie.h"

#if LVGL_VERSION_MAJOR == 8
#define GSRT_LV_FILE_HEADER_BYTES 4
#define gsrt_lv_allocate lv_mem_alloc
#define gsrt_lv_free lv_mem_free
#else
#define GSRT_LV_FILE_HEADER_BYTES 12
#define gsrt_lv_allocate lv_malloc
#define gsrt_lv_free lv_free
#endif

#define GSRT_LV_SIGNATURE 0x47534D01u // "GSM", and version 1.
// The most bytes up to the end of a movie's header, and up to the first byte of its stream.
#define GSRT_LV_HEADER_BYTES 16u
#define GSRT_LV_HEAD_BYTES 1056u

typedef struct {
    gsrt_options options;
    uint32_t identity;     // A hash of its path and its first bytes.
    const uint8_t *source; // Those bytes.
    gsrt_movie_header movie;
    gsrt_delta delta;
    uint16_t row;          // The row that is decoded next.
    const uint8_t *stream; // The first `at_hand` bytes of its stream.
    uint32_t at_hand;
    // These are for a file. `head` holds its start, and `block` what was read of it last.
    uint8_t *head;
    lv_fs_file_t file;
    uint32_t file_at;
    uint8_t block[128];
    // The context coder's row follows this.
    union {
        gsrt_stream stream;
        gsrt_lz_stream lz;
        gsrt_coded_stream coded;
    } decoder;
} gsrt_lv_picture;

static gsrt_lv_picture *gsrt_lv_parked;

// Reads from a file, and returns how many bytes there were.
static inline uint32_t gsrt_lv_read_at(lv_fs_file_t *file, uint32_t offset, uint8_t *out,
                                       uint32_t size) {
    uint32_t count = 0;
    if (lv_fs_seek(file, offset, LV_FS_SEEK_SET) != LV_FS_RES_OK) return 0;
    return lv_fs_read(file, out, size, &count) == LV_FS_RES_OK && count <= size ? count : 0;
}

// Reads a picture's signature and header. Returns false if it is not a picture of this kind.
static inline bool gsrt_lv_read_header(gsrt_movie_reader *reader, gsrt_movie_header *movie) {
    const uint8_t *signature = gsrt_movie_take(reader, 4);
    if (!signature || gsrt_number_at(0, signature, 4) != GSRT_LV_SIGNATURE) return false;
    *movie = gsrt_read_movie_header(0, reader);
    return !reader->is_damaged && (movie->format & 3) != 1; // LVGL has no inks to index.
}

static inline bool gsrt_lv_read_file_header(lv_fs_file_t *file, gsrt_movie_header *movie) {
    uint8_t bytes[GSRT_LV_HEADER_BYTES];
    const uint32_t count = gsrt_lv_read_at(file, GSRT_LV_FILE_HEADER_BYTES, bytes, sizeof bytes);
    gsrt_movie_reader reader = {bytes, count, 0};
    return gsrt_lv_read_header(&reader, movie);
}

static inline void gsrt_lv_refill(gsrt_stream *s) {
    gsrt_lv_picture *picture =
        (gsrt_lv_picture *)(void *)((char *)s - offsetof(gsrt_lv_picture, decoder));
    s->data = picture->block;
    s->read = 0;
    s->size =
        gsrt_lv_read_at(&picture->file, picture->file_at, picture->block, sizeof picture->block);
    picture->file_at += s->size;
    if (!s->size) s->refill = NULL;
}

static inline void gsrt_lv_rewind(gsrt_lv_picture *picture) {
    gsrt_stream *s = &picture->decoder.stream;
    gsrt_start_delta(&picture->delta, s, picture->stream, picture->at_hand);
    s->has_model = 0;
    picture->row = 0;
    if (picture->head && picture->at_hand < picture->delta.stream_bytes) {
        s->refill = gsrt_lv_refill;
        picture->file_at = GSRT_LV_FILE_HEADER_BYTES + GSRT_LV_HEAD_BYTES;
    }
}

// Makes a picture from its first `size` bytes. Returns NULL if they are damaged or the heap is
// full.
static inline gsrt_lv_picture *gsrt_lv_new_picture(const uint8_t *bytes, uint32_t size) {
    gsrt_movie_reader reader = {bytes, size, 0};
    gsrt_movie_header movie;
    gsrt_delta delta;
    if (!gsrt_lv_read_header(&reader, &movie)) return NULL;
    gsrt_movie_number(0, &reader); // How long the frame shows.
    if (gsrt_movie_number(0, &reader) != 1) return NULL;
    delta.palette = NULL;
    gsrt_read_delta(0, &reader, &movie, &delta);
    if (reader.is_damaged || delta.width != movie.width || delta.height != movie.height)
        return NULL;

    gsrt_options options = GSRT_RLE | GSRT_LZ | GSRT_CONTEXT_COLORS;
    if ((delta.flags & 3) == GSRT_METHOD_CONTEXT && reader.left) {
        const uint32_t stride = ((uint32_t)delta.width * delta.bits + 7) / 8;
        const uint32_t row_bytes = gsrt_row_bytes(options, *reader.at, stride);
        if (row_bytes > GSRT_LONGEST_ROW) return NULL;
        options |= (gsrt_options)GSRT_CONTEXT(row_bytes);
    }
    gsrt_lv_picture *picture =
        (gsrt_lv_picture *)gsrt_lv_allocate(sizeof *picture + GSRT_ROW_BYTES(options));
    if (!picture) return NULL;
    picture->options = options;
    picture->movie = movie;
    picture->delta = delta;
    picture->stream = reader.at;
    picture->at_hand = reader.left < delta.stream_bytes ? reader.left : delta.stream_bytes;
    return picture;
}

static inline void gsrt_lv_free_picture(gsrt_lv_picture *picture) {
    if (picture && picture->head) gsrt_lv_free(picture->head);
    if (picture) gsrt_lv_free(picture);
}

// Returns the parked picture if it has this identity and these first bytes, and otherwise a new
// one. `head` is those same bytes if they were read from a file, and is given up.
static inline gsrt_lv_picture *gsrt_lv_find_picture(uint32_t identity, const uint8_t *bytes,
                                                    uint32_t size, uint8_t *head) {
    for (uint32_t at = 0; at < size && at < GSRT_LV_HEAD_BYTES; ++at) {
        identity = gsrt_hash(identity) + bytes[at];
    }
    gsrt_lv_picture *picture = gsrt_lv_parked;
    // One that is in memory points into it, so it must not have moved.
    if (picture && picture->identity == identity &&
        (head ? picture->head != NULL : picture->source == bytes)) {
        gsrt_lv_parked = NULL;
    } else if ((picture = gsrt_lv_new_picture(bytes, size)) != NULL) {
        picture->identity = identity;
        picture->source = bytes;
        picture->head = head;
        gsrt_lv_rewind(picture);
        return picture;
    }
    if (head) gsrt_lv_free(head);
    return picture;
}

// Opens a picture that is in memory. Returns NULL if it is damaged or the heap is full.
static inline gsrt_lv_picture *gsrt_lv_open_picture(const uint8_t *bytes, uint32_t size) {
    return gsrt_lv_find_picture(size, bytes, size, NULL);
}

static inline gsrt_lv_picture *gsrt_lv_open_picture_file(const char *path) {
    lv_fs_file_t file;
    if (lv_fs_open(&file, path, LV_FS_MODE_RD) != LV_FS_RES_OK) return NULL;
    uint32_t identity = 0;
    while (*path) identity = gsrt_hash(identity) + (uint8_t)*path++;

    gsrt_lv_picture *picture = NULL;
    uint8_t *head = (uint8_t *)gsrt_lv_allocate(GSRT_LV_HEAD_BYTES);
    if (head) {
        const uint32_t size =
            gsrt_lv_read_at(&file, GSRT_LV_FILE_HEADER_BYTES, head, GSRT_LV_HEAD_BYTES);
        picture = gsrt_lv_find_picture(identity, head, size, head);
    }
    if (picture) {
        picture->file = file;
    } else {
        lv_fs_close(&file);
    }
    return picture;
}

// Returns how many pixels would have to be decoded again if a picture were not kept.
static inline uint32_t gsrt_lv_progress(const gsrt_lv_picture *picture) {
    if (!picture || picture->row == picture->movie.height) return 0;
    return (uint32_t)picture->row * picture->movie.width;
}

// Closes a picture. Only one is ever parked: the one that has more to lose.
static inline void gsrt_lv_close_picture(gsrt_lv_picture *picture) {
    if (picture->head) lv_fs_close(&picture->file);
    // A picture that was left unfinished must not hold the place for ever, so its claim dwindles.
    static uint32_t claim;
    claim = gsrt_lv_parked ? claim - claim / 8 : 0;
    if (gsrt_lv_progress(picture) <= claim) {
        gsrt_lv_free_picture(picture);
        return;
    }
    gsrt_lv_free_picture(gsrt_lv_parked);
    gsrt_lv_parked = picture;
    claim = gsrt_lv_progress(picture);
}

// Returns the next pixel's colour in the high 24 bits, and its alpha in the low 8. After a row's
// last pixel, call `gsrt_lv_end_row`.
GSRT_ALWAYS_INLINE uint32_t gsrt_lv_next_pixel(gsrt_lv_picture *picture) {
    uint32_t value = 0;
    gsrt_next_value(picture->options, &picture->delta, &picture->decoder.stream, &value);
    return picture->movie.format & GSRT_FORMAT_ALPHA ? value : value << 8 | 255;
}

static inline void gsrt_lv_end_row(gsrt_lv_picture *picture) {
    picture->delta.symbol_bits = 0;
    ++picture->row;
}

// Decodes up to the start of a row. To go back, it starts again from the top.
static inline void gsrt_lv_seek_row(gsrt_lv_picture *picture, int32_t row) {
    if (row < picture->row) gsrt_lv_rewind(picture);
    for (; picture->row < row; gsrt_lv_end_row(picture)) {
        for (unsigned x = 0; x < picture->movie.width; ++x) gsrt_lv_next_pixel(picture);
    }
}

#endif
