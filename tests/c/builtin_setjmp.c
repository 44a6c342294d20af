// __builtin_setjmp has a buffer of only five words.
#include <stdio.h>

static void *buffer[5];

__attribute__((noinline)) static void leave(void) { __builtin_longjmp(buffer, 1); }

int main(void) {
    if (__builtin_setjmp(buffer)) puts("back");
    else leave();
}
