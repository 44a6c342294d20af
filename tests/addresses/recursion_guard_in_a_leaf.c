// Only the guard takes a local's address. It must see the depth grow, and fire before the stack's limit.
#include <stdint.h>
#include <stdio.h>
#include <sys/resource.h>

static uintptr_t base, limit;

__attribute__((noinline)) static int isTooDeep(void) {
    volatile char here;
    return base - (uintptr_t)&here > limit;
}

__attribute__((noinline)) static long descend(long n, long stop) {
    if (n == stop)
        return 0;
    if (isTooDeep())
        return -1;
    long below = descend(n + 1, stop);
    return below < 0 ? below : below % 7 + n % 2;
}

int main(void) {
    struct rlimit stack;
    getrlimit(RLIMIT_STACK, &stack);
    base = (uintptr_t)__builtin_frame_address(0);
    limit = stack.rlim_cur / 8 * 7;
    puts(descend(0, 10000) < 0 ? "too deep" : "done");
    puts(descend(0, -1) < 0 ? "too deep" : "done");
}
