#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

void *deposit(void *argument) {
    int *account = argument;
    int seen = *account;
    sleep(1);
    *account = seen + 10;
    return NULL;
}

int main(void) {
    int balance = 100;
    pthread_t first, second;
    pthread_create(&first, NULL, deposit, &balance);
    pthread_create(&second, NULL, deposit, &balance);
    pthread_join(first, NULL);
    pthread_join(second, NULL);
    printf("%d\n", balance);
    return 0;
}
