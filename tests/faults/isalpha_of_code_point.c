// isalpha is given a code point, which lies far outside its table.
#include <ctype.h>

int main(void) {
    int c = 0x4e2d;
#ifdef FIXED
    if (c > 255) return 0;
#endif
    return isalpha(c) != 0; // fault: out-of-bounds
}
