// Disappearing links, short and long, wherever they lie.
#include "boehm.h"

void **weak, **own, *revived, **hidden;

static void revive(void *block, void *data) { revived = block; }

static void build(void) {
    weak = calloc(4, sizeof(void *));
    void *target = GC_malloc(16);
    GC_register_finalizer(target, revive, NULL, NULL, NULL);
    weak[0] = weak[1] = weak[2] = weak[3] = target;
    printf("register %d", GC_general_register_disappearing_link(weak, target));
    printf(" %d", GC_general_register_disappearing_link(weak, target));
    printf(" %d", GC_register_long_link(weak + 1, target));
    printf(", move %d", GC_move_disappearing_link(weak + 2, weak + 3));
    GC_general_register_disappearing_link(weak + 2, target);
    printf(" %d", GC_move_disappearing_link(weak + 2, weak));
    printf(" %d", GC_move_disappearing_link(weak + 2, weak + 3));
    printf(", unregister %d\n", GC_unregister_disappearing_link(weak + 2));
}

static void forget(void) { revived = NULL; }

static void show(void) { printf("links %d %d %d %d\n", !!weak[0], !!weak[1], !!weak[2], !!weak[3]); }

// A link that a block has to itself disappears before finalizers are ordered, which breaks the cycle.
static void buildCycle(void) {
    void **first = mortal(1, 16), **second = mortal(2, 16);
    *first = second;
    *second = first;
    GC_register_disappearing_link(second);
}

static int status = 1;
static int toggle(void *block) { return status; }
static void buildToggle(void) { GC_toggleref_add(mortal(3, 16), 1); }

int main(void) {
    GC_init();
    step(build);
    show();
    step(forget);
    show();
    step(buildCycle);
    report("cycle");
    step(NULL);
    report("then");
    GC_set_toggleref_func(toggle);
    step(buildToggle);
    report("strong");
    status = 2;
    step(NULL);
    report("weak");
    free(weak);
}
