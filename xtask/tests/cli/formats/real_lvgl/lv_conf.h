// Overrides LVGL's defaults for the tests. The colour format comes from the command line.
#ifndef LV_CONF_H
#define LV_CONF_H

#define LV_MEM_SIZE (4 * 1024 * 1024)
#define LV_ASSERT_HANDLER __builtin_trap();
#define LV_USE_FONT_COMPRESSED 1
#ifndef LV_BIN_DECODER_RAM_LOAD
#define LV_BIN_DECODER_RAM_LOAD 1
#endif
#define LV_USE_RLE 1
#define LV_USE_LZ4_INTERNAL 1
#define LV_USE_TJPGD 1
#define LV_USE_SJPG 1
#define LV_USE_FS_MEMFS 1
#define LV_FS_MEMFS_LETTER 'M'
#define LV_USE_FS_STDIO 1
#define LV_FS_STDIO_LETTER 'A'
#define LV_FS_STDIO_PATH "out/"

#endif
