// A thread returns the address of its own copy of a thread-local variable.
#include <pthread.h>

static _Thread_local int total; // origin: here

static void *add(void *unused) { return &total; }

int main(void) {
    pthread_t thread;
    void *result;
    pthread_create(&thread, NULL, add, NULL);
    pthread_join(thread, &result);
    return *(int *)result; // fault: use-after-free
}
