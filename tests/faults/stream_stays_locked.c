// A thread ends without funlockfile, so nobody can print again.
#include <pthread.h>
#include <stdio.h>

static void *work(void *unused) {
    flockfile(stdout);
    puts("from the thread");
#ifdef FIXED
    funlockfile(stdout);
#endif
    return NULL;
}

int main(void) {
    pthread_t thread;
    pthread_create(&thread, NULL, work, NULL);
    pthread_join(thread, NULL);
    puts("from main"); // fault: deadlock
}
