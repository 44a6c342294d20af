// Threads talk through a pipe that fills, sleepers wake in order, and one that never yields starves nobody.
#include <poll.h>
#include <pthread.h>
#include <stdio.h>
#include <unistd.h>

static int ends[2];
static char note[16];

static void *send_much(void *unused) {
    static char much[100000];
    sprintf(note, "ordered");
    return (void *)(write(ends[1], much, sizeof much) + close(ends[1]));
}

static void *hog(void *unused) {
    for (volatile unsigned long rounds = 0;; rounds++) continue;
}

static void *nap(void *hundredths) {
    usleep(20000 * (long)hundredths);
    printf("woke %ld\n", (long)hundredths);
    return NULL;
}

int main(void) {
    pthread_t threads[3];
    long total = 0, count;
    if (pipe(ends)) return 1;
    pthread_create(&threads[0], NULL, send_much, NULL);
    for (char some[5000]; poll(&(struct pollfd){ends[0], POLLIN}, 1, -1) && (count = read(ends[0], some, sizeof some));)
        total += count;
    printf("%ld bytes, %s\n", total, note);
    pthread_join(threads[0], NULL);

    for (long i = 0; i < 3; i++) pthread_create(&threads[i], NULL, nap, (void *)((i + 2) % 3));
    for (int i = 0; i < 3; i++) pthread_join(threads[i], NULL);

    pthread_attr_t detached;
    pthread_attr_init(&detached);
    pthread_attr_setdetachstate(&detached, PTHREAD_CREATE_DETACHED);
    pthread_create(&threads[0], &detached, hog, NULL);
    usleep(1000);
    puts("done");
}
