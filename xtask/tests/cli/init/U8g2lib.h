// Stands in for Arduino and u8g2. `main` prints a screen for each reading of the sensor that it is given.
#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <string>
#include <vector>

#include "read_one_bit.h"
#include "read_u8g2.h"

#define F(text) (text)
#define memcpy_P memcpy
enum { A0, U8G2_R0 };

static int sensor;
inline int analogRead(int) { return sensor; }
inline unsigned long millis() { return 0; }
inline long constrain(long value, long low, long high) { return std::min(std::max(value, low), high); }
inline long map(long value, long from, long to, long low, long high) { return (value - from) * (high - low) / (to - from) + low; }

struct U8G2_SSD1306_128X64_NONAME_1_HW_I2C {
    const uint8_t *font = nullptr;
    int pen = 0, baseline = 0;

    explicit U8G2_SSD1306_128X64_NONAME_1_HW_I2C(int) {}
    void begin() {}
    void setFont(const uint8_t *chosen) { font = chosen; }
    void setCursor(int x, int y) { pen = x, baseline = y; }
    void print(int number) { print(std::to_string(number).c_str()); }
    void print(const char *text) {
        std::vector<uint32_t> codes(text, text + strlen(text) + 1);
        pen = write_u8g2(font, codes.data(), pen, baseline);
    }
    void drawBox(int x, int y, int width, int height) {
        for (int at = 0; at < width * height; ++at) ink(x + at % width, y + at / width, 255);
    }
    void drawXBMP(int x, int y, int width, int height, const uint8_t *bits) {
        for (int at = 0; at < width * height; ++at) page[y + at / width][x + at % width] = 255 * xbm_bit(bits, width, at % width, at / width);
    }
    void firstPage() { memset(page, 0, sizeof page); }
    bool nextPage() {
        for (int at = 0; at < 128 * 64; ++at) printf("%x\n", page[at / 128][at % 128]);
        return false;
    }
};

void setup();
void loop();

int main(int count, char **readings) {
    setup();
    for (int index = 1; index < count; ++index) {
        sensor = atoi(readings[index]);
        loop();
    }
}
