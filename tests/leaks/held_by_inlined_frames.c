// An inlined function's variables hold blocks while it runs, and no longer.
// leaks: lost=1/8 indirect=0/0 reachable=2/48
#include <stdlib.h>

struct holder { int kind; void *block; };

static void fill(struct holder *holder, size_t size) { holder->block = malloc(size); }

static void forget(void) { void *dropped = malloc(8); }

static void quit(void) {
    void *direct = malloc(16);
    struct holder holder;
    fill(&holder, 32);
    exit(0);
}

int main(void) {
    forget();
    quit();
}
