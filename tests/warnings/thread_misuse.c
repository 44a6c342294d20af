// Calls that POSIX leaves undefined. Each does here what it does with glibc.
#include <pthread.h>
#include <semaphore.h>
#include <stdlib.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_rwlock_t table = PTHREAD_RWLOCK_INITIALIZER;
static sem_t gate;

static void *unlock(void *unused) {
    pthread_mutex_unlock(&lock); // warning: thread-misuse
    sem_wait(&gate);
    return unused;
}

int main(void) {
    pthread_t thread;
    sem_init(&gate, 0, 0);
    pthread_mutex_lock(&lock);
    pthread_mutex_destroy(&lock); // warning: thread-misuse
    pthread_create(&thread, NULL, unlock, NULL);
    usleep(1000);
    sem_destroy(&gate); // warning: thread-misuse
    sem_post(&gate);
    pthread_join(thread, NULL);
    pthread_join(thread, NULL); // warning: thread-misuse
    pthread_detach(thread); // warning: thread-misuse
    pthread_cancel(0); // warning: thread-misuse
    pthread_mutex_unlock(&lock); // warning: thread-misuse
    pthread_rwlock_unlock(&table); // warning: thread-misuse
    pthread_mutex_destroy(&lock);
    pthread_mutex_lock(&lock); // warning: thread-misuse

    pthread_mutex_t *owned = calloc(1, sizeof *owned);
    pthread_mutex_lock(owned);
    free(owned); // warning: thread-misuse
}
