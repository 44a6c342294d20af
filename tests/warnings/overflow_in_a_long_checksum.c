// The checksum overflows at nearly every step, and the program goes on with the wrapped value.
#include <stdio.h>

int main(void) {
    int checksum = 7;
    for (int i = 0; i < 50000; i++) {
        checksum *= 31; // warning: undefined-arithmetic
        checksum ^= i;
    }
    printf("%d\n", checksum);
}
