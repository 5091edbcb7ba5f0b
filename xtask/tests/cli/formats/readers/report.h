// Reports a checksum of some pixels: on a desktop to standard output, and on an AVR to its serial port.
#include <stdio.h>

#ifdef __AVR__
#include <avr/interrupt.h>
#include <avr/sleep.h>

static inline void send(const char *text) {
    UCSR0B = 1 << TXEN0;
    for (; *text; ++text) {
        loop_until_bit_is_set(UCSR0A, UDRE0);
        UDR0 = *text;
    }
}

// simavr ends when the processor sleeps and nothing can wake it.
static inline void halt(void) {
    cli();
    sleep_mode();
}
#else
static inline void send(const char *text) { fputs(text, stdout); }
#endif

static inline void report(const uint16_t *pixels, int count) {
    uint32_t sum = 0;
    char line[12];
    for (int at = 0; at < count; ++at) sum = sum * 31 + pixels[at];
    sprintf(line, "<%08lx>\n", (unsigned long)sum);
    send(line);
}
