// libgc does not scan the stack of a thread that it has not been told of.
#include <pthread.h>

void GC_init(void), *GC_malloc(size_t);
int GC_pthread_create(pthread_t *, const pthread_attr_t *, void *(*)(void *), void *);
#ifdef FIXED
#define pthread_create GC_pthread_create // as gc.h does under GC_THREADS
#endif

static void *work(void *unused) {
    return GC_malloc(8); // warning: thread-misuse
}

int main(void) {
    pthread_t thread;
    GC_init();
    pthread_create(&thread, NULL, work, NULL);
    pthread_join(thread, NULL);
}
