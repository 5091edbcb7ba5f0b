/* Prints the ink of a line of text as FreeType draws it at one bit: `x y` for each pixel, from the
 * pen's start on the baseline. The arguments are a font, a size (0 for its only one) and codes. */

#include <stdio.h>
#include <stdlib.h>

#include <ft2build.h>
#include FT_FREETYPE_H

int main(int argc, char **argv) {
    FT_Library library;
    FT_Face face;
    if (argc < 3 || FT_Init_FreeType(&library) || FT_New_Face(library, argv[1], 0, &face)) return 1;
    int size = atoi(argv[2]);
    if (size ? FT_Set_Pixel_Sizes(face, 0, size) : FT_Select_Size(face, 0)) return 2;

    long pen = 0;
    for (int i = 3; i < argc; i++) {
        if (FT_Load_Char(face, atol(argv[i]), FT_LOAD_RENDER | FT_LOAD_TARGET_MONO)) return 3;
        FT_GlyphSlot glyph = face->glyph;
        for (int y = 0; y < (int)glyph->bitmap.rows; y++) {
            const unsigned char *row = glyph->bitmap.buffer + y * glyph->bitmap.pitch;
            for (int x = 0; x < (int)glyph->bitmap.width; x++) {
                if (row[x / 8] & 0x80 >> x % 8) {
                    printf("%ld %d\n", pen + glyph->bitmap_left + x, y - glyph->bitmap_top);
                }
            }
        }
        pen += (glyph->advance.x + 32) / 64;
    }
    return 0;
}
