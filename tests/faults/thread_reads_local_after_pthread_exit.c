// main leaves by pthread_exit, and its locals go with it.
#include <pthread.h>
#include <unistd.h>

static void *read_later(void *number) {
    usleep(1000);
    return (void *)*(long *)number; // fault: use-after-return
}

int main(void) {
    pthread_t thread;
    long number = 1; // origin: here
    pthread_create(&thread, NULL, read_later, &number);
    pthread_exit(NULL);
}
