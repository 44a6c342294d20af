// A sleep, a read lock, a printf and a later barrier order nothing, though the accesses lie far apart.
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;
static pthread_barrier_t barrier;
static int under_read_lock, after_barrier;
static struct { char mine, yours; } bytes;
static struct { long a, b, c; } copied, copy;

static void *first(void *block) {
    pthread_barrier_wait(&barrier);
    after_barrier = 1;
    pthread_rwlock_rdlock(&lock);
    under_read_lock = 1;
    pthread_rwlock_unlock(&lock);
    bytes.mine = 1;
    copied.c = *(int *)block;
    printf("%s", "");
    pthread_barrier_wait(&barrier);
    return NULL;
}

int main(void) {
    pthread_t thread;
    int *block = calloc(1, sizeof *block);
    pthread_barrier_init(&barrier, NULL, 2);
    pthread_create(&thread, NULL, first, block);
    pthread_barrier_wait(&barrier);
    usleep(1000);
    printf("%s", "");
    after_barrier = 2; // warning: data-race
    pthread_rwlock_rdlock(&lock);
    under_read_lock = 2; // warning: data-race
    pthread_rwlock_unlock(&lock);
    bytes.yours = 2;
    memset(&bytes, 0, sizeof bytes); // warning: data-race
    copy = copied; // warning: data-race
    free(block); // warning: data-race
    pthread_barrier_wait(&barrier);
    pthread_join(thread, NULL);
}
