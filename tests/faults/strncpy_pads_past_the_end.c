// strncpy pads to the full count, so a short string does not excuse a count that is too large.
#include <string.h>

int main(void) {
    char name[8];
#ifdef FIXED
    size_t room = sizeof name;
#else
    size_t room = 16;
#endif
    strncpy(name, "Al", room); // fault: out-of-bounds
    return name[2];
}
