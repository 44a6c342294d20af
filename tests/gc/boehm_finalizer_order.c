// Which finalizers each collection runs, and who runs them.
#include "boehm.h"

void *kept;

static void **with(GC_registrar *registrar, size_t number, void *next) {
    void **block = GC_malloc(16);
    *block = next;
    registrar(block, die, (void *)number, NULL, NULL);
    return block;
}

static void build(void) {
    with(GC_register_finalizer, 1, with(GC_register_finalizer, 2, with(GC_register_finalizer_no_order, 3, NULL)));
    with(GC_register_finalizer_no_order, 4, with(GC_register_finalizer, 5, NULL));
    with(GC_register_finalizer_no_order, 6, with(GC_register_finalizer_unreachable, 7, NULL));
    void **self = with(GC_register_finalizer_ignore_self, 8, NULL), **cycle = with(GC_register_finalizer, 9, NULL);
    *self = self;
    *cycle = cycle;
}

static void resize(void) {
    kept = mortal(1, 40);
    printf("same block %d\n", GC_realloc(kept, 40) == kept);
    kept = GC_realloc(kept, 36);
}

static void drop(void) { kept = NULL; }

static void announce(void *block, void *name) { printf("%s, with %d more\n", (char *)name, GC_should_invoke_finalizers()); }
static void first(void) { GC_register_finalizer(GC_malloc(16), announce, "first", NULL, NULL); }
static void second(void) { GC_register_finalizer(GC_malloc(16), announce, "second", NULL, NULL); }
static void notify(void) { puts("notified"); }
static void await(void *block) { puts("queued"); }
static void keep(void) { kept = mortal(2, 16); }

// Outside Java's rules, an unordered finalizer does not keep what its block points at.
static void **longLink;
static void buildUnordered(void) {
    longLink = GC_malloc_atomic(sizeof *longLink);
    GC_register_long_link(longLink, *longLink = GC_malloc(16));
    with(GC_register_finalizer_no_order, 1, *longLink);
}

int main(void) {
    GC_init();
    GC_set_warn_proc(GC_ignore_warn_proc);
    step(build);
    for (int round = 0; round < 4; round++) {
        report("round");
        step(NULL);
    }
    step(resize);
    report("resized");
    step(drop);
    report("dropped");
    for (int java = 1; java >= 0; java--) {
        GC_set_java_finalization(java);
        step(buildUnordered);
        printf("java %d keeps %d, ", java, *longLink != NULL);
        report("dead");
    }

    GC_set_finalize_on_demand(1);
    GC_set_finalizer_notifier(notify);
    GC_set_await_finalize_proc(await);
    step(first);
    step(second);
    printf("ran %d\n", GC_invoke_finalizers());
    step(keep);
    GC_finalize_all();
    report("all");
}
