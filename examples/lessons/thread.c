#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

void *work(void *argument) {
    int *task = argument;
    sleep(2);
    printf("task %d\n", *task);
    return NULL;
}

void start(pthread_t *worker) {
    int number = 42;
    pthread_create(worker, NULL, work, &number);
    sleep(1);
    puts("started");
}

int main(void) {
    pthread_t worker;
    start(&worker);
    pthread_join(worker, NULL);
    return 0;
}
