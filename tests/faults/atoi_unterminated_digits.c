// Digits copied out of a date get no terminator, and atoi looks for another.
#include <stdlib.h>
#include <string.h>

int main(void) {
#ifdef FIXED
    char year[5] = "";
#else
    char year[4];
#endif
    memcpy(year, "2024-01-02", 4);
    return atoi(year) - 2024; // fault: out-of-bounds
}
