// A string is appended to itself, which overwrites the terminator that strcat is looking for.
#include <string.h>

int main(void) {
    char text[16] = "ab";
#ifdef FIXED
    const char *tail = "ab";
#else
    const char *tail = text;
#endif
    strcat(text, tail); // fault: overlap
    return text[4];
}
