// Tests looking up and drawing the cells of a map, in each way that a plane can be stored.

#include "check.h"

#include "../../c/blit.h"
#include "../../c/map_draw.h"

enum { COLUMNS = 5, ROWS = 3, SIDE = 3, TILES = 4, ORIGIN_X = -4, ORIGIN_Y = 2 };
enum { BUFFER_WIDTH = 7, BUFFER_HEIGHT = 4, LEFT = 3, TOP = -1, UNDRAWN = 0xFFFF };
enum { WORDS, LEGEND, BLOCKS, RUNS };

static gsrt_options options;
// The cells of the map's three planes: tiles on layer 0, hidden tiles on 1, and values on 0.
static uint16_t cells[3][ROWS][COLUMNS];

// The tiles' pixels count up from 0, and each is its own colour, so a colour says where it is from.
typedef struct {
    uint8_t pixels[SIDE * SIDE];
    uint16_t width;
} tile;

static void draw_frame(const gridsprite_buffer *to, const void *frame, const uint16_t *inks, int x,
                       int y, int flips) {
    gsrt_blit(options, to, ((const tile *)frame)->pixels, 0, SIDE, SIDE, 8, 0, inks, x, y, flips);
}

static void draw_cell(void *context, uint16_t cell, int x, int y) {
    const gsrt_map_drawing *drawing = context;
    CHECK(drawing->ms == 77 && cell);
    const tile *frame = (const tile *)drawing->tiles + GRIDSPRITE_CELL_TILE(cell);
    // Plain frames are drawn in the first way, and compressed ones in the second.
    if (random_below(2)) {
        draw_frame(drawing->to, frame, drawing->inks, x, y, gsrt_cell_flips(cell));
    } else {
        gsrt_draw_tile(options, draw_frame, drawing->to, cell, frame, &frame->width, drawing->inks,
                       x, y);
    }
}

// Stores a plane of random cells. Blocks are 2 cells a side, and are stored in reverse order.
static gridsprite_plane make_plane(int number, int storage, int parallax) {
    uint8_t bytes[2 * ROWS * COLUMNS] = {0};
    uint16_t legend[ROWS * COLUMNS];
    static const uint8_t block_numbers[] = {5, 4, 3, 2, 1, 0};
    // Runs cross the ends of rows.
    static const uint8_t run_starts[] = {0, 3, 4, 7, 8, 14};
    int run = 0;
    for (int at = 0; at < ROWS * COLUMNS; ++at) {
        int row = at / COLUMNS, column = at % COLUMNS;
        uint16_t cell = (uint16_t)(at % 7 == 3 ? 0 : at % 8 << 13 | (1 + random_below(TILES)));
        if (storage == RUNS) {
            if (run < COUNT(run_starts) && run_starts[run] == at)
                bytes[run++] = (uint8_t)at;
            else
                cell = legend[at - 1];
        }
        cells[number][row][column] = legend[at] = cell;
        if (storage == WORDS) {
            bytes[2 * at] = (uint8_t)(cell >> 8);
            bytes[2 * at + 1] = (uint8_t)cell;
        } else if (storage == LEGEND) {
            bytes[at] = (uint8_t)at;
        } else if (storage == BLOCKS) {
            bytes[4 * block_numbers[row / 2 * 3 + column / 2] + row % 2 * 2 + column % 2] =
                (uint8_t)at;
        }
    }
    static const size_t sizes[] = {2 * ROWS * COLUMNS, ROWS * COLUMNS, 4 * 6, sizeof run_starts};
    static const uint8_t contents[] = {GRIDSPRITE_TILES, GRIDSPRITE_HIDDEN_TILES,
                                       GRIDSPRITE_VALUES};
    gridsprite_plane plane = {
        .cells = store(options, bytes, sizes[storage]),
        .legend = storage == WORDS ? NULL : store(options, legend, sizeof legend),
        .index = storage == BLOCKS ? store(options, block_numbers, sizeof block_numbers)
                 : storage == RUNS ? store(options, run_starts, sizeof run_starts)
                                   : NULL,
        .origin = {ORIGIN_X, ORIGIN_Y},
        .columns = COLUMNS,
        .rows = ROWS,
        .cell_width = SIDE,
        .cell_height = SIDE,
        .parallax_x = (int16_t)parallax,
        .parallax_y = 256,
        .runs = (uint16_t)run,
        .shift = storage == BLOCKS,
        .cell_bits = storage == WORDS ? 16 : 8,
        .index_bits = 8,
        .layer = number == 1,
        .content = contents[number],
    };
    return plane;
}

static uint16_t expected_cell(int plane, int x, int y) {
    x -= ORIGIN_X;
    y -= ORIGIN_Y;
    if (x < 0 || x >= COLUMNS * SIDE || y < 0 || y >= ROWS * SIDE) return 0;
    return cells[plane][y / SIDE][x / SIDE];
}

static uint16_t expected_color(int plane, int x, int y) {
    uint16_t cell = expected_cell(plane, x, y);
    if (!cell) return UNDRAWN;
    int column = (x - ORIGIN_X) % SIDE, row = (y - ORIGIN_Y) % SIDE;
    if (cell & GRIDSPRITE_CELL_FLIP_X) column = SIDE - 1 - column;
    if (cell & GRIDSPRITE_CELL_FLIP_Y) row = SIDE - 1 - row;
    int pixel = cell & GRIDSPRITE_CELL_TRANSPOSED ? column * SIDE + row : row * SIDE + column;
    return (uint16_t)((cell % 0x2000 - 1) * SIDE * SIDE + pixel);
}

// Moves the camera until the map has left the buffer on every side.
static void check_map(int storage, int parallax) {
    tile tiles[TILES];
    uint16_t inks[TILES * SIDE * SIDE], blank[BUFFER_WIDTH * BUFFER_HEIGHT];
    for (int at = 0; at < COUNT(inks); ++at) {
        inks[at] = tiles[at / (SIDE * SIDE)].pixels[at % (SIDE * SIDE)] = (uint8_t)at;
        tiles[at / (SIDE * SIDE)].width = SIDE;
    }
    gridsprite_plane planes[3];
    for (int number = 0; number < 3; ++number)
        planes[number] = make_plane(number, storage, parallax);
    gridsprite_map in_ram = {.planes = store(options, planes, sizeof planes), .plane_count = 3};
    const gridsprite_edited_map plain = {store(options, &in_ram, sizeof in_ram), NULL, 0, 0};
    const gridsprite_edited_map *map = &plain;
    const void *stored_tiles = store(options, tiles, sizeof tiles);
    const uint16_t *stored_inks = store(options, inks, sizeof inks);
    memset(blank, 0xFF, sizeof blank);
    gridsprite_buffer to = {store(0, blank, sizeof blank), BUFFER_WIDTH, BUFFER_HEIGHT, LEFT, TOP};

    for (int y = -3; y < 14; ++y) {
        for (int x = -31; x < 20; ++x) {
            CASE("options %u, storage %d, parallax %d, (%d, %d)", options, storage, parallax, x, y);
            CHECK(gsrt_find_cell(options, map, 0, 0, x, y) == expected_cell(0, x, y));
            CHECK(gsrt_find_cell(options, map, 1, 0, x, y) == expected_cell(1, x, y));
            CHECK(gsrt_find_cell(options, map, 0, 1, x, y) == expected_cell(2, x, y));
            CHECK(gsrt_find_cell(options, map, 1, 1, x, y) == 0);
            int top = expected_cell(1, x, y) != 0;
            CHECK(gsrt_find_cell(options, map, GRIDSPRITE_ALL_LAYERS, 0, x, y) ==
                  expected_cell(top, x, y));

            // The bias keeps the dividend positive, so that the division rounds down.
            int scroll = (x * parallax + 100 * 256) / 256 - 100;
            for (int layer = GRIDSPRITE_ALL_LAYERS; layer <= 1; ++layer) {
                memcpy(to.pixels, blank, sizeof blank);
                gsrt_draw_map(options, draw_cell, &to, map, layer, stored_tiles, stored_inks, x, y,
                              77);
                for (int at = 0; at < COUNT(blank); ++at) {
                    int map_x = scroll + LEFT + at % BUFFER_WIDTH,
                        map_y = y + TOP + at / BUFFER_WIDTH;
                    CHECK(to.pixels[at] == expected_color(layer == 1, map_x, map_y));
                }
            }
        }
    }
    CHECK(gsrt_find_cell(options, map, 0, 0, INT32_MAX, INT32_MAX) == 0);
    memcpy(to.pixels, blank, sizeof blank);
    gsrt_draw_map(options, draw_cell, &to, map, 0, stored_tiles, stored_inks, INT32_MIN, INT32_MAX,
                  77);
    CHECK(memcmp(to.pixels, blank, sizeof blank) == 0);
    free_stored();
}

static void check_animations_and_objects(void) {
    static const gsrt_step steps[] = {{4, 10}, {5, 20}, {6, 1}, {7, 65535}, {8, 2}};
    static const uint32_t starts[] = {0, 2, 5};
    static const uint32_t cases[][3] = {
        // A tile, a time, and the frame that shows.
        {0, 0, 4},          {0, 9, 4}, {0, 10, 5},    {0, 29, 5},    {0, 30, 4},
        {0, UINT32_MAX, 5}, {1, 0, 6}, {1, 65535, 7}, {1, 65537, 8}, {1, 65538, 6},
    };
    const gsrt_step *stored_steps = store(options, steps, sizeof steps);
    const uint32_t *stored_starts = store(options, starts, sizeof starts);
    for (int each = 0; each < COUNT(cases); ++each) {
        const uint32_t *it = cases[each];
        CASE("options %u, animation %d", options, each);
        CHECK(gsrt_animate(options, stored_steps, stored_starts, it[0], it[1]) == it[2]);
    }

    gridsprite_object in_ram = {.properties = steps, .kind = 3};
    const gridsprite_object *object = store(options, &in_ram, sizeof in_ram);
    CHECK(gsrt_properties(options, object, 3) == steps);
    CHECK(gsrt_properties(options, object, 2) == NULL);
    free_stored();
}

int main(void) {
    for (options = 0; options <= GSRT_PROGMEM; ++options) {
        for (int storage = WORDS; storage <= RUNS; ++storage) {
            check_map(storage, 256);
            check_map(storage, 128);
        }
        check_animations_and_objects();
    }
    return 0;
}
