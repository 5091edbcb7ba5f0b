// Draws nothing. Its flash and stack use are the baseline for the other programs.

#include "benchmark.h"

void draw(uint16_t *panel) {
    (void)panel;
}
