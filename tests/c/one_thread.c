// What a program with one thread may use of pthread.h, and atomic operations on a large struct.
// flags: --allow=thread-misuse
#define _GNU_SOURCE
#include <errno.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SHOW(call) printf("%s: %s\n", #call, strerror(call))

static void initialise(void) { puts("once"); }

static void destroy(void *value) {
    printf("destroying %s\n", (char *)value);
    free(value);
}

static void locks(void) {
    pthread_mutex_t plain = PTHREAD_MUTEX_INITIALIZER, recursive = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP, checked;
    pthread_mutexattr_t attributes;
    pthread_mutexattr_init(&attributes);
    pthread_mutexattr_settype(&attributes, PTHREAD_MUTEX_ERRORCHECK);
    pthread_mutex_init(&checked, &attributes);
    pthread_mutexattr_destroy(&attributes);
    SHOW(pthread_mutex_lock(&plain));
    SHOW(pthread_mutex_trylock(&plain));
    SHOW(pthread_mutex_destroy(&plain));
    SHOW(pthread_mutex_lock(&recursive));
    SHOW(pthread_mutex_lock(&recursive));
    SHOW(pthread_mutex_unlock(&checked));
    SHOW(pthread_mutex_lock(&checked));
    SHOW(pthread_mutex_lock(&checked));

    pthread_cond_t condition = PTHREAD_COND_INITIALIZER;
    SHOW(pthread_cond_broadcast(&condition));
    SHOW(pthread_cond_timedwait(&condition, &plain, &(struct timespec){1}));
    SHOW(pthread_mutex_unlock(&plain));

    pthread_rwlock_t shared = PTHREAD_RWLOCK_INITIALIZER;
    SHOW(pthread_rwlock_rdlock(&shared));
    SHOW(pthread_rwlock_trywrlock(&shared));
    SHOW(pthread_rwlock_unlock(&shared));
    SHOW(pthread_rwlock_wrlock(&shared));
    SHOW(pthread_rwlock_rdlock(&shared));
}

static void atomics(void) {
    typedef struct { long a, b, c, d; } Large;
    static _Atomic Large shared;
    atomic_store(&shared, ((Large){1, 2, 3, 4}));
    Large expected = {0}, previous = atomic_exchange(&shared, ((Large){5, 6, 7, 8}));
    int first = atomic_compare_exchange_strong(&shared, &expected, previous);
    int second = atomic_compare_exchange_strong(&shared, &expected, previous);
    Large last = atomic_load(&shared);
    printf("%d %d %ld %ld %d\n", first, second, expected.d, last.d, atomic_is_lock_free(&shared));
}

int main(void) {
    locks();
    atomics();
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, initialise);
    pthread_once(&once, initialise);
    pthread_key_t key;
    pthread_key_create(&key, destroy);
    printf("%d %d\n", pthread_getspecific(key) == NULL, pthread_equal(pthread_self(), pthread_self()) != 0);
    pthread_setspecific(key, strdup("mine"));
    puts(pthread_getspecific(key));
    pthread_exit(NULL);
}
