// Functions that keep a result or a position between calls keep one for all threads.
#define _GNU_SOURCE
#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static atomic_int isDone; // which orders nothing, since it is relaxed

static void useThem(void) {
    char words[] = "one two", *rest, text[26];
    time_t instant = 0;
    struct tm date = {.tm_mday = 1};
    unsigned short seed[3] = {0};
#ifdef FIXED
    strtok_r(words, " ", &rest);
    asctime_r(&date, text);
    localtime_r(&instant, &date);
    erand48(seed);
#else
    strtok(words, " "); // warning: data-race
    asctime(&date); // warning: data-race
    localtime(&instant); // warning: data-race
    drand48(); // warning: data-race
#endif
}

static void *work(void *unused) {
    useThem();
    atomic_store_explicit(&isDone, 1, memory_order_relaxed);
    return NULL;
}

int main(void) {
    pthread_t thread;
    pthread_create(&thread, NULL, work, NULL);
    while (!atomic_load_explicit(&isDone, memory_order_relaxed)) {}
    useThem();
    pthread_join(thread, NULL);
}
