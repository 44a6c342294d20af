// An ifunc's resolver runs once, before any constructor.
#include <stdio.h>

static int resolved, wants_second;
static int first(void) { return 1; }
static int second(void) { return 2; }
static int (*choose(void))(void) { return resolved++, wants_second ? second : first; }
int chosen(void) __attribute__((ifunc("choose")));

__attribute__((constructor)) static void early(void) { *(volatile int *)&wants_second = 1; }

int main(void) {
    int (*volatile call)(void) = chosen;
    int sum = call() + call() + call();
    printf("%d, resolved %d\n", sum, *(volatile int *)&resolved);
}
