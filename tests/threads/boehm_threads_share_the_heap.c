// Threads allocate and collect, follow weak links under the allocation lock, and run each other's finalizers.
#include "../gc/boehm.h"
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>

struct GC_stack_base { void *base; };
int GC_pthread_create(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);
int GC_pthread_join(pthread_t, void **), GC_thread_is_registered(void), GC_unregister_my_thread(void);
int GC_get_stack_base(struct GC_stack_base *), GC_register_my_thread(const struct GC_stack_base *);
void *GC_call_with_alloc_lock(void *(*)(void *), void *);

typedef struct Node { struct Node *next; long value; } Node;

static atomic_int finalized, wrong;
static int events, visits;
static size_t hidden;

static void finalize(void *block, void *unused) {
    wrong += ((Node *)block)->value != 42;
    finalized++;
}

static void count(int event) { events++; }

static void *reveal(void *unused) {
    int before = visits;
    sched_yield();
    visits = before + 1;
    return hidden ? (void *)~hidden : NULL;
}

static void *work(void *unused) {
    Node *list = NULL;
    for (int i = 1; i <= 20; i++) {
        Node *node = GC_malloc(sizeof *node), *garbage = GC_malloc(sizeof *garbage);
        *node = (Node){list, i};
        list = node;
        GC_register_finalizer(garbage, finalize, NULL, NULL, NULL);
        garbage->value = 42;
        Node *weak = GC_call_with_alloc_lock(reveal, NULL);
        wrong += weak && weak->value != 7;
        if (i % 5 == 0) GC_gcollect();
    }
    long sum = 0;
    for (; list; list = list->next) sum += list->value;
    return (void *)sum;
}

static void *enrol(void *unused) {
    struct GC_stack_base base;
    int before = GC_thread_is_registered(), found = GC_get_stack_base(&base), first = GC_register_my_thread(&base);
    printf("registered %d, base %d, first %d, again %d\n", before, found, first, GC_register_my_thread(&base));
    void *sum = work(NULL);
    GC_unregister_my_thread();
    return sum;
}

static void hide(void) {
    Node *target = GC_malloc(sizeof *target);
    target->value = 7;
    hidden = ~(size_t)target;
    GC_general_register_disappearing_link((void **)&hidden, target);
}

int main(void) {
    GC_init();
    GC_set_on_collection_event(count);
    hide();
    pthread_t threads[3];
    void *sums[3];
    for (int i = 0; i < 2; i++) GC_pthread_create(&threads[i], NULL, work, NULL);
    pthread_create(&threads[2], NULL, enrol, NULL);
    for (int i = 0; i < 2; i++) GC_pthread_join(threads[i], &sums[i]);
    pthread_join(threads[2], &sums[2]);
    GC_gcollect();
    printf("sums %ld %ld %ld, visits %d\n", (long)sums[0], (long)sums[1], (long)sums[2], visits);
    printf("events %d, most finalized %d, wrong %d\n", events > 0, finalized > 50, wrong);
}
