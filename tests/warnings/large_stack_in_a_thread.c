// A thread's locals outgrow the stack that it was given.
#include <pthread.h>

static void *fill(void *unused) {
    volatile char buffer[100000];
    buffer[0] = 1; // warning: large-stack
    return unused;
}

int main(void) {
    pthread_t thread;
    pthread_attr_t small;
    pthread_attr_init(&small);
    pthread_attr_setstacksize(&small, 64 << 10);
    pthread_create(&thread, &small, fill, NULL);
    pthread_join(thread, NULL);
}
