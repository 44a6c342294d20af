// Cancellation at each kind of wait, with cleanup handlers, and while it is disabled or asynchronous.
#include <pthread.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <stdio.h>
#include <unistd.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static pthread_cond_t never = PTHREAD_COND_INITIALIZER;
static sem_t ready, go, empty;
static int ends[2];

static void say(void *text) { puts(text); }
static void unlock(void *unused) { printf("unlock gives %d\n", pthread_mutex_unlock(&lock)); }

static void *in_condition(void *unused) {
    pthread_mutex_lock(&lock);
    pthread_cleanup_push(say, "outer");
    pthread_cleanup_push(unlock, NULL);
    sem_post(&ready);
    for (;;) pthread_cond_wait(&never, &lock);
    pthread_cleanup_pop(0);
    pthread_cleanup_pop(0);
}

static void *in_sleep(void *unused) { sem_post(&ready); sleep(1000); return unused; }
static void *in_semaphore(void *unused) { sem_post(&ready); sem_wait(&empty); return unused; }
static void *in_read(void *unused) { char c; sem_post(&ready); return (void *)read(ends[0], &c, 1); }
static void *in_pause(void *unused) { sem_post(&ready); pause(); return unused; }

static void *disabled(void *unused) {
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, NULL);
    sem_post(&ready);
    sem_wait(&go);
    puts("it goes on");
    pthread_setcancelstate(PTHREAD_CANCEL_ENABLE, NULL);
    pthread_testcancel();
    return unused;
}

static void *asynchronous(void *unused) {
    static atomic_ulong rounds;
    pthread_setcanceltype(PTHREAD_CANCEL_ASYNCHRONOUS, NULL);
    sem_post(&ready);
    for (;;) rounds++;
}

int main(void) {
    void *(*bodies[])(void *) = {in_condition, in_sleep, in_semaphore, in_read, in_pause, asynchronous, disabled};
    sem_init(&ready, 0, 0), sem_init(&go, 0, 0), sem_init(&empty, 0, 0);
    if (pipe(ends)) return 1;
    for (int i = 0; i < 7; i++) {
        pthread_t thread;
        void *result;
        pthread_create(&thread, NULL, bodies[i], NULL);
        sem_wait(&ready);
        pthread_cancel(thread);
        if (bodies[i] == disabled) sem_post(&go);
        pthread_join(thread, &result);
        printf("%d cancelled: %d\n", i, result == PTHREAD_CANCELED);
    }
}
