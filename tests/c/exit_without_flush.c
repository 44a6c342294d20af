// _exit loses what stdio has buffered.
#include <stdio.h>
#include <unistd.h>

int main(void) {
    puts("flushed");
    fflush(stdout);
    puts("lost");
    _exit(0);
}
