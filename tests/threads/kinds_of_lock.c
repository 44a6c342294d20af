// What each kind of lock answers to its owner and to another thread, with and without a time limit.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static pthread_mutex_t mutex;
static pthread_rwlock_t rwlock = PTHREAD_RWLOCK_INITIALIZER;
static pthread_spinlock_t spin;
static sem_t gate;

#define SHOW(call) printf("%s: %s\n", #call, strerror(call))

static struct timespec *soon(clockid_t clock) {
    static _Thread_local struct timespec end;
    clock_gettime(clock, &end);
    end.tv_nsec += 2000000;
    end.tv_sec += end.tv_nsec / 1000000000, end.tv_nsec %= 1000000000;
    return &end;
}

static void in_thread(void *(*body)(void *)) {
    pthread_t thread;
    pthread_create(&thread, NULL, body, NULL);
    pthread_join(thread, NULL);
}

static void init(int type, int robust) {
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_settype(&attributes, type);
    pthread_mutexattr_setrobust(&attributes, robust);
    pthread_mutex_init(&mutex, &attributes);
    pthread_mutexattr_destroy(&attributes);
}

static void *try_mutex(void *unused) {
    SHOW(pthread_mutex_trylock(&mutex));
    SHOW(pthread_mutex_timedlock(&mutex, soon(CLOCK_REALTIME)));
    SHOW(pthread_mutex_clocklock(&mutex, CLOCK_MONOTONIC, soon(CLOCK_MONOTONIC)));
    SHOW(pthread_mutex_timedlock(&mutex, &((struct timespec){0, -1})));
    SHOW(pthread_mutex_unlock(&mutex));
    return unused;
}

static void *die_holding(void *unused) { return (void *)(long)pthread_mutex_lock(&mutex); }

static void *try_others(void *unused) {
    SHOW(pthread_rwlock_trywrlock(&rwlock));
    SHOW(pthread_rwlock_timedwrlock(&rwlock, soon(CLOCK_REALTIME)));
    SHOW(pthread_rwlock_tryrdlock(&rwlock));
    SHOW(pthread_rwlock_unlock(&rwlock));
    SHOW(pthread_spin_trylock(&spin));
    return unused;
}

static void *await_gate(void *unused) { return (void *)(long)sem_wait(&gate); }

int main(void) {
    for (int type = PTHREAD_MUTEX_RECURSIVE; type <= PTHREAD_MUTEX_ERRORCHECK; type++) {
        init(type, PTHREAD_MUTEX_STALLED);
        SHOW(pthread_mutex_lock(&mutex));
        SHOW(pthread_mutex_lock(&mutex));
        in_thread(try_mutex);
        SHOW(pthread_mutex_unlock(&mutex));
        SHOW(pthread_mutex_unlock(&mutex));
        SHOW(pthread_mutex_destroy(&mutex));
    }
    init(PTHREAD_MUTEX_NORMAL, PTHREAD_MUTEX_ROBUST);
    for (int mends = 1; mends >= 0; mends--) {
        in_thread(die_holding);
        SHOW(pthread_mutex_lock(&mutex));
        if (mends) SHOW(pthread_mutex_consistent(&mutex));
        SHOW(pthread_mutex_unlock(&mutex));
    }
    SHOW(pthread_mutex_lock(&mutex));

    pthread_spin_init(&spin, PTHREAD_PROCESS_PRIVATE);
    SHOW(pthread_spin_lock(&spin));
    SHOW(pthread_rwlock_rdlock(&rwlock));
    in_thread(try_others);
    SHOW(pthread_rwlock_unlock(&rwlock));
    SHOW(pthread_spin_unlock(&spin));
    SHOW(pthread_rwlock_wrlock(&rwlock));
    SHOW(pthread_rwlock_rdlock(&rwlock));
    SHOW(pthread_rwlock_unlock(&rwlock));

    pthread_t waiter;
    sem_init(&gate, 0, 0);
    SHOW(sem_trywait(&gate) ? errno : 0);
    SHOW(sem_timedwait(&gate, soon(CLOCK_REALTIME)) ? errno : 0);
    pthread_create(&waiter, NULL, await_gate, NULL);
    SHOW(pthread_tryjoin_np(waiter, NULL));
    SHOW(pthread_timedjoin_np(waiter, NULL, soon(CLOCK_REALTIME)));
    sem_post(&gate);
    SHOW(pthread_join(waiter, NULL));
    SHOW(pthread_join(pthread_self(), NULL));

    char name[32];
    sprintf(name, "/irrun-%d", getpid());
    sem_t *named = sem_open(name, O_CREAT | O_EXCL, 0600, 1);
    SHOW(sem_open(name, O_CREAT | O_EXCL, 0600, 1) == SEM_FAILED ? errno : 0);
    SHOW(sem_unlink(name) || sem_wait(named) || sem_close(named));
    SHOW(sem_open(name, 0) == SEM_FAILED ? errno : 0);
}
