#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

pthread_mutex_t lock;
_Thread_local int turns = 5;

void *work(void *shared) {
    int *own = malloc(4);
    pthread_mutex_lock(&lock);
    *own = ++*(int *)shared + turns++;
    usleep(10);
    pthread_mutex_unlock(&lock);
    free(own);
    pthread_exit(NULL);
}

int main(void) {
    int count = 0;
    pthread_t threads[3];
    for (int i = 0; i < 3; i++)
        pthread_create(&threads[i], NULL, work, &count);
    for (int i = 0; i < 3; i++)
        pthread_join(threads[i], NULL);
}
