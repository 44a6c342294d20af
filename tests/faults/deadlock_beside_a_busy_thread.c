// Two threads wait for each other while main goes on for ever.
#include <pthread.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;

static void *helper(void *unused) {
    pthread_mutex_lock(&lock);
    return unused;
}

static void *owner(void *unused) {
    pthread_t thread;
    pthread_mutex_lock(&lock);
    pthread_create(&thread, NULL, helper, NULL);
    pthread_join(thread, NULL); // fault: deadlock
    return unused;
}

int main(void) {
    pthread_t thread;
    pthread_create(&thread, NULL, owner, NULL);
    for (volatile unsigned long rounds = 0;; rounds++) continue;
}
