// That both threads print does not order them. Only flockfile does.
#include <pthread.h>
#include <stdio.h>

static int printed;

static void *work(void *unused) {
#ifdef FIXED
    flockfile(stdout);
#endif
    printf("before\n");
    printed = 1; // warning: data-race
    printf("after\n");
    fflush(stdout);
#ifdef FIXED
    funlockfile(stdout);
#endif
    return NULL;
}

int main(void) {
    pthread_t threads[2];
    for (int i = 0; i < 2; i++) pthread_create(&threads[i], NULL, work, NULL);
    for (int i = 0; i < 2; i++) pthread_join(threads[i], NULL);
}
