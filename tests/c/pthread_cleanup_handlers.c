// pthread_exit runs the cleanup handlers that are still pushed, the newest first.
#include <pthread.h>
#include <stdio.h>

static void say(void *text) { puts(text); }

static void work(void) {
    pthread_cleanup_push(say, "never");
    pthread_cleanup_pop(0);
    pthread_cleanup_push(say, "inner");
    pthread_exit(NULL);
    pthread_cleanup_pop(0);
}

int main(void) {
    pthread_cleanup_push(say, "outer");
    work();
    pthread_cleanup_pop(0);
}
