// flags: --max-heap=2MiB
// Boehm's finalizers run in order of reachability, weak links clear, and atomic blocks hide pointers.
#include <stddef.h>
#include <stdio.h>

typedef void (*finalizer)(void *, void *);
void *GC_malloc(size_t), *GC_malloc_atomic(size_t), *GC_malloc_uncollectable(size_t), *GC_realloc(void *, size_t);
void GC_register_finalizer(void *, finalizer, void *, finalizer *, void **);
void GC_register_finalizer_no_order(void *, finalizer, void *, finalizer *, void **);
int GC_general_register_disappearing_link(void **, const void *);
void GC_gcollect(void), GC_free(void *);
char *GC_strdup(const char *);

struct node {
    struct node *next;
    char *name;
};

static void farewell(void *block, void *data) { printf("  %s %s\n", (char *)data, ((struct node *)block)->name); }

__attribute__((noinline)) static struct node *make(const char *name, struct node *next, int ordered) {
    struct node *node = GC_malloc(sizeof *node);
    *node = (struct node){next, GC_strdup(name)};
    (ordered ? GC_register_finalizer : GC_register_finalizer_no_order)(node, farewell, "finalized", NULL, NULL);
    return node;
}

static struct node **anchor;
static void **weak, **hidden;

__attribute__((noinline)) static void build(void) {
    make("head", make("tail", NULL, 1), 1);
    struct node *ring = make("ring one", NULL, 0);
    ring->next = make("ring two", ring, 0);
    anchor = GC_malloc_uncollectable(sizeof *anchor);
    *anchor = make("anchored", NULL, 1);
    weak = GC_malloc_atomic(sizeof *weak);
    GC_general_register_disappearing_link(weak, *weak = *anchor);
    hidden = GC_realloc(GC_malloc_atomic(8), 4096);
    *hidden = make("hidden", NULL, 1);
    GC_free(make("freed", NULL, 1));
}

static void collect(int round) {
    printf("collection %d\n", round);
    GC_gcollect();
    printf("  weak link %s\n", *weak ? "set" : "cleared");
}

int main(void) {
    build();
    collect(1);
    collect(2);
    GC_free(anchor);
    collect(3);
    for (int i = 0; i < 10000; i++)
        if (!GC_malloc(1000)) return 1;
}
