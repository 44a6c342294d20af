// Threads in turn, detached ones, and so many at once that the later stacks have to grow by segments.
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>

enum { IN_TURN = 600, AT_ONCE = 200 };
static long total;
static sem_t done;
static pthread_barrier_t all_alive;

static void *count(void *posts) {
    total++;
    if (posts) sem_post(&done);
    return NULL;
}

static long descend(int depth, volatile char *outer) {
    volatile char large[30000];
    large[depth] = depth;
    if (depth == 0) pthread_barrier_wait(&all_alive);
    return (depth ? descend(depth - 1, large) : 0) + large[depth] + outer[depth + 1];
}

static void *deep(void *number) {
    volatile char first[10] = {0};
    return (void *)descend((long)number % 50 == 49 ? 8 : 0, first);
}

int main(void) {
    pthread_t threads[AT_ONCE];
    sem_init(&done, 0, 0);
    for (int i = 0; i < IN_TURN; i++) {
        pthread_create(threads, NULL, count, i % 2 ? &done : NULL);
        if (i % 2) pthread_detach(threads[0]), sem_wait(&done);
        else pthread_join(threads[0], NULL);
    }
    pthread_barrier_init(&all_alive, NULL, AT_ONCE);
    for (long i = 0; i < AT_ONCE; i++) pthread_create(&threads[i], NULL, deep, (void *)i);
    for (int i = 0; i < AT_ONCE; i++) {
        void *sum;
        pthread_join(threads[i], &sum);
        total += (long)sum;
    }
    printf("%ld\n", total);
}
