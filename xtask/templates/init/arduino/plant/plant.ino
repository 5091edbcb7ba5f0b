// A plant that says when it is thirsty, on a 128 x 64 SSD1306 over I2C.
#include <U8g2lib.h>

#include "assets.h"
#include "assets_fonts.h"

// What a capacitive soil sensor reads in air and in water. Measure your own.
const int SENSOR = A0;
const int DRY = 600;
const int WET = 280;
const int THIRSTY_PERCENT = 30;

const int PANEL_X = 58;
const int PANEL_WIDTH = 66;

// The "1" draws one page at a time, which takes 128 bytes of RAM in place of 1,024.
U8G2_SSD1306_128X64_NONAME_1_HW_I2C u8g2(U8G2_R0);

// The table of frames is in flash, which an AVR cannot read through a plain pointer.
static void drawSprite(int x, int y, const assets_frame8 *frames, int count, unsigned long ms) {
  assets_frame8 frame;
  memcpy_P(&frame, &frames[0], sizeof frame);
  memcpy_P(&frame, &frames[ms / frame.ms % count], sizeof frame);
  u8g2.drawXBMP(x, y, frame.width, frame.height, frame.pixels);
}

static void moveTo(int x, int top) {
  u8g2.setCursor(x, top + ASSETS_PIXEL_FONT_ASCENT);
}

static void drawScreen(int percent, unsigned long ms) {
  bool isThirsty = percent < THIRSTY_PERCENT;
  if (isThirsty) {
    drawSprite(0, 1, assets_art_thirsty_frames, ASSETS_ART_THIRSTY_FRAMES, ms);
  } else {
    drawSprite(0, 1, assets_art_happy_frames, ASSETS_ART_HAPPY_FRAMES, ms);
  }
  moveTo(PANEL_X, 6);
  u8g2.print(F("Basil"));
  u8g2.drawBox(PANEL_X, 17, PANEL_WIDTH, 1);

  drawSprite(PANEL_X, 24, assets_art_drop_frames, ASSETS_ART_DROP_FRAMES, ms);
  moveTo(PANEL_X + 11, 25);
  u8g2.print(F("Soil "));
  u8g2.print(percent);
  u8g2.print(F("%"));
  u8g2.drawBox(PANEL_X, 37, PANEL_WIDTH * percent / 100, 5);
  u8g2.drawBox(PANEL_X, 42, PANEL_WIDTH, 1);

  moveTo(PANEL_X, 50);
  u8g2.print(isThirsty ? F("Water, please") : F("Feeling good!"));
}

void setup() {
  u8g2.begin();
  u8g2.setFont(assets_pixel_font);
}

void loop() {
  // Every page must show the same moment.
  long reading = map(analogRead(SENSOR), DRY, WET, 0, 100);
  int percent = constrain(reading, 0, 100);
  unsigned long ms = millis();
  u8g2.firstPage();
  do {
    drawScreen(percent, ms);
  } while (u8g2.nextPage());
}
