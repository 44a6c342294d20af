// What the collector scans: added ranges and typed words, but not malloc's blocks, atomic ones or excluded globals.
#include "boehm.h"

void **atomic, **plain, **pinned, **typed, **array, **wide, *globals[4];
char **owner;
void **keeper;

static void build(void) {
    atomic = GC_malloc_atomic(4 * sizeof(void *));
    for (int i = 0; i < 4; i++) atomic[i] = mortal(i, 16);
    GC_add_roots(atomic, atomic + 1);
    GC_add_roots(atomic + 2, atomic + 3);
    plain = malloc(2 * sizeof(void *));
    plain[0] = mortal(4, 16);
    plain[1] = mortal(5, 16);
    GC_add_roots(plain + 1, plain + 2);
    pinned = GC_realloc(GC_malloc_atomic_uncollectable(8), 800);
    *pinned = mortal(6, 16);
    globals[0] = mortal(7, 16);
    globals[2] = mortal(8, 16);
    GC_exclude_static_roots(globals + 2, globals + 4);
    owner = GC_malloc_atomic(sizeof *owner); // a block from malloc is kept by any pointer
    *owner = calloc(1, 1);
    keeper = malloc(sizeof *keeper); // and so is an uncollectable one, which is then no leak
    *keeper = GC_malloc_uncollectable(8);
}

static void removeSome(void) { GC_remove_roots(atomic + 1, atomic + 4); }

static void buildTyped(void) {
    size_t second[] = {2}, far[] = {1, 1 << 6};
    size_t descriptor = GC_make_descriptor(second, 2);
    typed = GC_malloc_explicitly_typed(2 * sizeof(void *), descriptor);
    array = GC_calloc_explicitly_typed(2, 2 * sizeof(void *), descriptor);
    wide = GC_malloc_explicitly_typed(72 * sizeof(void *), GC_make_descriptor(far, 72));
    for (int i = 0; i < 2; i++) typed[i] = mortal(i, 16);
    for (int i = 0; i < 4; i++) array[i] = mortal(2 + i, 16);
    for (int i = 0; i < 3; i++) wide[69 + i] = mortal(6 + i, 16);
}

int main(void) {
    GC_init();
    step(build);
    report("unscanned");
    step(removeSome);
    report("removed");
    step(GC_clear_roots);
    report("cleared");
    step(buildTyped);
    report("typed");
    printf("base: malloc %d, global %d, interior %d, end %d\n", GC_base(plain) != NULL, GC_base(globals) != NULL,
           GC_base(atomic + 1) == atomic, GC_base(atomic + 4) == atomic);
    printf("heap: malloc %d, atomic %d\n", GC_is_heap_ptr(plain), GC_is_heap_ptr(atomic));
    printf("owned %d\n", **owner);
    free(*owner);
    free(plain);
}
