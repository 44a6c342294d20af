// A volatile flag announces a result, but volatile orders nothing between threads.
#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>

#ifdef FIXED
static atomic_int done;
#else
static volatile int done;
#endif
static long triangle;

static void *add_up(void *unused) {
    long sum = 0;
    for (int i = 1; i <= 1000; i++)
        sum += i;
    triangle = sum;
    done = 1;
    return unused;
}

int main(void) {
    pthread_t worker;
    pthread_create(&worker, NULL, add_up, NULL);
    while (!done) // warning: data-race
        sched_yield();
    printf("the sum is %ld\n", triangle); // warning: data-race
    pthread_join(worker, NULL);
    return 0;
}
