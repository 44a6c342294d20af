#include <unistd.h>

int main(void) {
#ifdef FIXED
    int *numbers = sbrk(10 * sizeof *numbers);
#else
    int *numbers = sbrk(10);
#endif
    for (int i = 0; i < 10; i++)
        numbers[i] = i; // fault: out-of-bounds
}
