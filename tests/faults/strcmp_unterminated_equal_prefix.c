// A tag with no terminator equals the start of a longer word, so strcmp runs off its end.
#include <string.h>

int main(void) {
    char tag[4] = {'R', 'I', 'F', 'F'};
#ifdef FIXED
    return strncmp(tag, "RIFFLE", sizeof tag);
#else
    return strcmp(tag, "RIFFLE"); // fault: out-of-bounds
#endif
}
