// A watchdog with no handler ends a program that hangs.
// exit: 142
#include <unistd.h>

int main(void) {
    ualarm(10000, 0);
    for (volatile int forever = 1; forever;) {}
}
