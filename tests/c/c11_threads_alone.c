// What one thread can do with <threads.h>, and the errors of POSIX's locks.
#define _GNU_SOURCE
#include <pthread.h>
#include <stdio.h>
#include <threads.h>

#define SHOW(call) printf("%s = %d\n", #call, (int)(call))

static const struct timespec past = {0, 0}, before_1970 = {-1, 0}, invalid = {0, -1};

static void standard(void) {
    mtx_t plain, recursive;
    cnd_t condition;
    tss_t key;
    SHOW(mtx_init(&plain, mtx_timed));
    SHOW(mtx_lock(&plain));
    SHOW(mtx_trylock(&plain) == thrd_busy);
    SHOW(mtx_timedlock(&plain, &past) == thrd_timedout);
    SHOW(cnd_init(&condition));
    SHOW(cnd_signal(&condition) + cnd_broadcast(&condition));
    SHOW(cnd_timedwait(&condition, &plain, &past) == thrd_timedout);
    SHOW(mtx_unlock(&plain));
    SHOW(mtx_init(&recursive, mtx_plain | mtx_recursive));
    SHOW(mtx_lock(&recursive) + mtx_trylock(&recursive));
    SHOW(mtx_unlock(&recursive) + mtx_unlock(&recursive));
    SHOW(mtx_unlock(&recursive) == thrd_error);
    cnd_destroy(&condition);
    mtx_destroy(&plain);
    mtx_destroy(&recursive);

    SHOW(tss_create(&key, NULL));
    SHOW(tss_set(key, &key));
    SHOW(tss_get(key) == &key);
    tss_delete(key);
    SHOW(thrd_sleep(&invalid, NULL));
    SHOW(thrd_join(thrd_current(), NULL) == thrd_error);
    SHOW(thrd_detach(thrd_current()));
}

static void posix(void) {
    pthread_mutexattr_t kind;
    pthread_condattr_t clock;
    pthread_mutex_t checked;
    pthread_cond_t condition = PTHREAD_COND_INITIALIZER;
    pthread_rwlock_t lock = PTHREAD_RWLOCK_INITIALIZER;
    pthread_mutexattr_init(&kind);
    pthread_condattr_init(&clock);
    SHOW(pthread_mutexattr_settype(&kind, 9));
    SHOW(pthread_condattr_setclock(&clock, CLOCK_PROCESS_CPUTIME_ID));
    pthread_mutexattr_settype(&kind, PTHREAD_MUTEX_ERRORCHECK);
    pthread_mutex_init(&checked, &kind);
    SHOW(pthread_cond_timedwait(&condition, &checked, &past));
    pthread_mutex_lock(&checked);
    SHOW(pthread_mutex_timedlock(&checked, &past));
    SHOW(pthread_cond_timedwait(&condition, &checked, &before_1970));
    SHOW(pthread_cond_timedwait(&condition, &checked, &invalid));
    SHOW(pthread_cond_clockwait(&condition, &checked, CLOCK_PROCESS_CPUTIME_ID, &past));
    pthread_rwlock_wrlock(&lock);
    SHOW(pthread_rwlock_timedrdlock(&lock, &past));
    SHOW(pthread_rwlock_timedwrlock(&lock, &past));
}

int main(void) {
    standard();
    posix();
}
