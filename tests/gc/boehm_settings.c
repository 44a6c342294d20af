// Settings read back, and those that ask for something get it.
#include "boehm.h"

#define KNOB(type, name, value)                   \
    {                                             \
        type GC_get_##name(void);                 \
        void GC_set_##name(type);                 \
        printf(#name " %ld", (long)GC_get_##name()); \
        GC_set_##name(value);                     \
        printf(" %ld\n", (long)GC_get_##name());  \
    }

extern int GC_dont_gc;
void *blocks[64], *spare;
static GC_oom_func usual;
static size_t refused, resized;

static void *rescue(size_t size) { return refused++ ? usual(size) : spare; }
static void onEvent(int event) { printf(" %d", event); }
static void onResize(size_t size) { resized = size; }
static int stop(void) { return 1; }

static void churn(void) {
    for (int i = 0; i < 40; i++) blocks[0] = GC_malloc_atomic(100000);
}

static void count(const char *title, void (*work)(void)) {
    size_t before = GC_get_gc_no();
    work();
    printf("%s: collected %d\n", title, GC_get_gc_no() > before);
}

// Only the collector's own calls collect, so a pointer may hide in a block from malloc between them.
static void mallocOnly(void) {
    for (int i = 0; i < 40; i++) free(blocks[1] = malloc(100000));
}

int main(void) {
    GC_init();
    KNOB(size_t, free_space_divisor, 5)
    KNOB(size_t, max_retries, 1)
    KNOB(size_t, min_bytes_allocd, 2)
    KNOB(unsigned long, time_limit, 50)
    KNOB(int, full_freq, 3)
    KNOB(int, rate, 4)
    KNOB(int, java_finalization, 0)
    KNOB(int, force_unmap_on_gcollect, 1)

    GC_set_on_collection_event(onEvent);
    GC_gcollect();
    printf(", stopped %d\n", GC_try_to_collect(stop));
    GC_set_on_collection_event(NULL);
    count("churn", churn);
    size_t total = GC_get_total_bytes();
    count("malloc", mallocOnly);
    printf("malloc counts %d\n", GC_get_total_bytes() != total);
    GC_dont_gc++;
    count("variable", GC_gcollect);
    GC_dont_gc--;
    GC_set_disable_automatic_collection(1);
    count("manual churn", churn);
    count("manual", GC_gcollect);
    GC_set_disable_automatic_collection(0);

    GC_set_on_heap_resize(onResize);
    size_t size = GC_get_heap_size();
    printf("expanded %d", GC_expand_hp(1 << 20));
    printf(" %d %d\n", GC_get_heap_size() > size, resized > size);

    GC_set_warn_proc(GC_ignore_warn_proc);
    GC_set_max_heap_size(16 << 20);
    printf("past the limit %d\n", GC_expand_hp(32 << 20));
    spare = GC_malloc(16);
    usual = GC_get_oom_fn();
    GC_set_oom_fn(rescue);
    int made = 0;
    while (made < 64 && (blocks[made] = GC_malloc_atomic(1 << 20))) made++;
    printf("limited %d, refused %zu, rescued %d\n", 8 < made && made <= 17, refused, blocks[made - 1] == spare);

    for (int i = 0; i < 64; i++) blocks[i] = NULL;
    void *aligned;
    printf("memalign %d", GC_posix_memalign(&aligned, 24, 8));
    printf(" %d", GC_posix_memalign(&aligned, 256, 8));
    printf(" %zu\n", (size_t)aligned % 256);
}
