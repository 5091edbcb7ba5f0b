// Runs a Game Boy Advance's ROM in mGBA, and saves its screen as RGBA: run_mgba ROM SCREEN.
#include <mgba/flags.h>

#include <mgba/core/core.h>
#include <stdio.h>

static color_t screen[160][240];

int main(int count, char **arguments) {
    struct mCore *core = count == 3 ? mCoreFind(arguments[1]) : NULL;
    if (!core || !core->init(core)) return 1;
    core->setVideoBuffer(core, &screen[0][0], 240);
    mCoreInitConfig(core, NULL);
    if (!mCoreLoadFile(core, arguments[1])) return 1;
    core->reset(core);
    for (int frame = 0; frame < 60; frame++) core->runFrame(core);

    FILE *file = fopen(arguments[2], "wb");
    return !file || fwrite(screen, sizeof screen, 1, file) != 1 || fclose(file) != 0;
}
