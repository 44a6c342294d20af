// %lf stores a double in a float.
#include <stdio.h>

int main(void) {
    const char *format = "%lf";
    float price;
    sscanf("2.5", format, &price); // fault: out-of-bounds
    return 0;
}
