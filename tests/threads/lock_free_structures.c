// Correct lock-free code, with the weakest orders that will do: a stack, a ring, a count, a seqlock, and a wide atomic.
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>

enum { THREADS = 3, ITEMS = 200, RING = 8 };
#define RELAXED memory_order_relaxed
#define ACQUIRE memory_order_acquire
#define RELEASE memory_order_release

struct node { struct node *next; int value; };
static _Atomic(struct node *) top;

struct shared { atomic_int users; char seen[THREADS]; };

struct wide { long a, b, c; };
static _Atomic struct wide wide;

static atomic_int next_number;

static void *push_and_let_go(void *argument) {
    for (int i = 1; i <= ITEMS; i++) {
        struct node *node = malloc(sizeof *node);
        node->value = i;
        node->next = atomic_load_explicit(&top, RELAXED);
        while (!atomic_compare_exchange_weak_explicit(&top, &node->next, node, RELEASE, RELAXED)) continue;
        struct wide old = atomic_load(&wide);
        while (!atomic_compare_exchange_weak(&wide, &old, ((struct wide){old.a + 1, old.b + 2, old.c + 3}))) continue;
    }
    struct shared *shared = argument;
    shared->seen[atomic_fetch_add_explicit(&next_number, 1, RELAXED)] = 1; // neighbouring bytes are no race
    if (atomic_fetch_sub_explicit(&shared->users, 1, RELEASE) == 1) {
        atomic_thread_fence(ACQUIRE);
        if (shared->seen[0] + shared->seen[1] + shared->seen[2] != THREADS) abort();
        free(shared);
    }
    return NULL;
}

static int ring[RING];
static atomic_uint head, tail, version;
static atomic_int left, right;

static void *produce(void *unused) {
    for (unsigned i = 0; i < ITEMS; i++) {
        while (i - atomic_load_explicit(&tail, ACQUIRE) == RING) continue;
        ring[i % RING] = i;
        atomic_thread_fence(RELEASE);
        atomic_store_explicit(&head, i + 1, RELAXED);

        atomic_store_explicit(&version, 2 * i + 1, RELAXED);
        atomic_thread_fence(RELEASE);
        atomic_store_explicit(&left, i, RELAXED), atomic_store_explicit(&right, -i, RELAXED);
        atomic_store_explicit(&version, 2 * i + 2, RELEASE);
    }
    return unused;
}

static int torn_reads(void) {
    unsigned before = atomic_load_explicit(&version, ACQUIRE);
    int sum = atomic_load_explicit(&left, RELAXED) + atomic_load_explicit(&right, RELAXED);
    atomic_thread_fence(ACQUIRE);
    return before % 2 == 0 && before == atomic_load_explicit(&version, RELAXED) && sum != 0;
}

int main(void) {
    pthread_t threads[THREADS + 1];
    struct shared *shared = calloc(1, sizeof *shared);
    atomic_init(&shared->users, THREADS);
    for (int i = 0; i <= THREADS; i++) pthread_create(&threads[i], NULL, i ? push_and_let_go : produce, shared);
    long popped = 0, consumed = 0, torn = 0;
    for (unsigned i = 0; i < ITEMS; i++) {
        while (atomic_load_explicit(&head, RELAXED) == i) continue;
        atomic_thread_fence(ACQUIRE);
        consumed += ring[i % RING];
        atomic_store_explicit(&tail, i + 1, RELEASE);
        torn += torn_reads();
    }
    for (int count = 0; count < THREADS * ITEMS;)
        for (struct node *node = atomic_exchange_explicit(&top, NULL, ACQUIRE), *next; node; node = next, count++)
            next = node->next, popped += node->value, free(node);
    for (int i = 0; i <= THREADS; i++) pthread_join(threads[i], NULL);
    printf("%ld %ld %ld %ld\n", popped, consumed, torn, atomic_load(&wide).c);
}
