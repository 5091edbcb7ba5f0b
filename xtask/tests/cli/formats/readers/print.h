// Readers print a picture as one line: each pixel in hexadecimal, or a dot where it is not drawn.
#include <assert.h>
#include <stdio.h>

#define CLEAR (-1L)
#define PRINT(width, height, pixel)                                  \
    for (int y = 0; y < (height); ++y) {                             \
        for (int x = 0; x < (width); ++x) {                          \
            long color = (pixel);                                    \
            color == CLEAR ? printf(". ") : printf("%lx ", color);   \
        }                                                            \
        printf(y + 1 < (height) ? "/ " : "\n");                      \
    }
