// The part of Boehm's headers that the tests use, so that they need no libgc.
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

#ifdef __cplusplus
extern "C" {
#endif
typedef void (*GC_finalizer)(void *, void *);
typedef void GC_registrar(void *, GC_finalizer, void *, GC_finalizer *, void **);
typedef void *(*GC_oom_func)(size_t);

void GC_init(void), GC_gcollect(void), GC_enable(void), GC_disable(void), GC_free(void *), GC_finalize_all(void);
void *GC_malloc(size_t), *GC_malloc_atomic(size_t), *GC_malloc_uncollectable(size_t), *GC_malloc_many(size_t);
void *GC_malloc_atomic_uncollectable(size_t), *GC_realloc(void *, size_t), *GC_base(void *), *GC_clear_stack(void *);
int GC_posix_memalign(void **, size_t, size_t), GC_is_heap_ptr(const void *), GC_expand_hp(size_t);
size_t GC_make_descriptor(const size_t *, size_t);
void *GC_malloc_explicitly_typed(size_t, size_t), *GC_calloc_explicitly_typed(size_t, size_t, size_t);

void GC_add_roots(void *, void *), GC_remove_roots(void *, void *), GC_clear_roots(void);
void GC_exclude_static_roots(void *, void *), GC_register_displacement(size_t), GC_set_all_interior_pointers(int);

GC_registrar GC_register_finalizer, GC_register_finalizer_ignore_self, GC_register_finalizer_no_order;
GC_registrar GC_register_finalizer_unreachable;
int GC_invoke_finalizers(void), GC_should_invoke_finalizers(void);
void GC_set_finalize_on_demand(int), GC_set_java_finalization(int), GC_set_finalizer_notifier(void (*)(void));
int GC_register_disappearing_link(void **), GC_general_register_disappearing_link(void **, const void *);
int GC_move_disappearing_link(void **, void **), GC_unregister_disappearing_link(void **);
int GC_register_long_link(void **, const void *), GC_toggleref_add(void *, int);
void GC_set_toggleref_func(int (*)(void *)), GC_set_await_finalize_proc(void (*)(void *));

void GC_set_max_heap_size(size_t), GC_set_oom_fn(GC_oom_func), GC_set_warn_proc(void (*)(char *, size_t));
void GC_ignore_warn_proc(char *, size_t), GC_set_on_collection_event(void (*)(int)), GC_set_on_heap_resize(void (*)(size_t));
GC_oom_func GC_get_oom_fn(void);
size_t GC_get_gc_no(void), GC_get_heap_size(void), GC_get_total_bytes(void);
int GC_try_to_collect(int (*)(void));
void GC_set_disable_automatic_collection(int);
#ifdef __cplusplus
}
#endif

// A native collector would find stale pointers in the frames of calls that have returned.
__attribute__((noinline)) static void wipe(void) {
    volatile char junk[16384];
    for (size_t i = 0; i < sizeof junk; i++) junk[i] = 0;
}

// Each step runs in a frame of its own with no collection, and then there is one.
static void step(void (*volatile work)(void)) {
    GC_disable();
    if (work) work();
    GC_enable();
    wipe();
    GC_gcollect();
}

static int dead[16];
static void die(void *block, void *number) { dead[(size_t)number]++; }

static void *mortal(size_t number, size_t size) {
    void *block = GC_malloc(size);
    GC_register_finalizer(block, die, (void *)number, NULL, NULL);
    return block;
}

// report lists the numbers of the blocks that have been finalized since it was last called.
static void report(const char *title) {
    printf("%s:", title);
    for (int i = 0; i < 16; i++)
        for (; dead[i]; dead[i]--) printf(" %d", i);
    printf("\n");
}
