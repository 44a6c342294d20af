#include <pthread.h>
#include <unistd.h>

void *work(void *argument) {
    int *total = argument;
    usleep(1000);
    *total += 1;
    return NULL;
}

int main(void) {
    int sum = 0;
    pthread_t thread;
    pthread_create(&thread, NULL, work, &sum);
    pthread_join(thread, NULL);
    return sum - 1;
}
