// A return address tells one call from another, whichever function asks for it.
// cflags: -fno-omit-frame-pointer -fno-optimize-sibling-calls -Wno-frame-address
#include <stdio.h>

static void *volatile seen;

__attribute__((noinline)) void first(void) { seen = __builtin_return_address(0); }
__attribute__((noinline)) void second(void) { seen = __builtin_return_address(0); }
__attribute__((noinline)) void inner(void) { seen = __builtin_return_address(1); }
__attribute__((noinline)) void outer(void) { inner(); }

__attribute__((noinline)) void *through(void (*volatile function)(void)) {
    function();
    return seen;
}

int main(void) {
    void *shared = through(first);
    printf("one call: %d %d\n", through(second) == shared, through(outer) == shared);
    first();
    void *earlier = seen;
    first();
    printf("other calls: %d %d\n", earlier == shared, earlier == seen);
    printf("main has a caller: %d\n", __builtin_return_address(0) != NULL);
}
