// <uchar.h>, and the state that each function keeps for itself when it is given none.
#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <uchar.h>
#include <wchar.h>

#define SHOW(call) printf("%s = %d\n", #call, (int)(call))

static void round_trip(const char *text) {
    mbstate_t reading = {0}, writing = {0};
    char copy[32], *end = copy;
    char16_t unit = 1;
    while (unit != 0) {
        int taken = mbrtoc16(&unit, text, strlen(text) + 1, &reading);
        int written = c16rtomb(end, unit, &writing);
        printf("%04x takes %d and gives %d\n", unit, taken, written);
        text += taken > 0 ? taken : 0;
        end += written;
    }
    puts(copy);
}

int main(void) {
    char bytes[8];
    wchar_t wide;
    char32_t full;
    setlocale(LC_ALL, "C.UTF-8");
    round_trip("aé€😀z");
    SHOW(c16rtomb(bytes, 0xdc00, &(mbstate_t){0}));
    SHOW(c16rtomb(bytes, 0xd800, NULL));
    SHOW(c16rtomb(bytes, 'a', NULL) == -1 && errno == EILSEQ);

    SHOW(mbrtowc(&wide, "\xe2", 1, NULL));
    SHOW(mbrlen("a", 1, NULL));
    SHOW(mbrtoc32(&full, "a", 1, NULL));
    SHOW(mbsrtowcs(NULL, &(const char *){"abc"}, 0, NULL));
    SHOW(mbrtowc(&wide, "\x82\xac", 2, NULL));
    SHOW(wide);

    mbstate_t state = {0};
    SHOW(mbrtowc(NULL, NULL, 0, &state));
    SHOW(mbrtowc(&wide, "\xe2\x82", 2, &state));
    SHOW(mbrtowc(NULL, NULL, 0, &state));
}
