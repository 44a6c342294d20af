#include <pthread.h>
#include <stdlib.h>
#include <unistd.h>

void *work(void *argument) {
  int mine = *(int *)argument;
  int *result = malloc(sizeof *result);
  usleep(1000);
  *result = mine;
  pthread_exit(result);
}

int main(void) {
  pthread_t threads[2];
  int inputs[2] = {1, 2};
  pthread_create(&threads[0], NULL, work, &inputs[0]);
  pthread_create(&threads[1], NULL, work, &inputs[1]);
  for (int i = 0; i < 2; i++) {
    void *result;
    pthread_join(threads[i], &result);
    free(result);
  }
}
