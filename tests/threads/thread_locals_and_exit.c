// Each thread has its own variables and errno, which keep blocks alive. After main's pthread_exit the others go on.
#include <errno.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Thread_local struct { int count; char text[8]; const char *start; } own = {5, "text", "start"};
static _Thread_local char *block;
static pthread_barrier_t all_set;
static pthread_t first;

static void *change(void *number) {
    own.count += (long)number;
    own.text[3] += (long)number;
    block = strdup(own.text);
    errno = (long)number;
    pthread_barrier_wait(&all_set);
    int kept = errno;
    free(malloc(1)); // a collection, under --gc-stress
    char *line = malloc(40);
    sprintf(line, "%d %s %s %d", own.count, block, own.start, kept);
    free(block);
    pthread_exit(line);
}

static void *outlive(void *unused) {
    void *result;
    pthread_join(first, &result);
    printf("main gave %s\n", (char *)result);
    return unused;
}

static void last_words(void) { puts("exit"); }

int main(void) {
    pthread_t threads[3];
    own.count = 100;
    pthread_barrier_init(&all_set, NULL, 3);
    for (long i = 0; i < 3; i++) pthread_create(&threads[i], NULL, change, (void *)(i + 1));
    for (int i = 0; i < 3; i++) {
        void *line;
        pthread_join(threads[i], &line);
        puts(line);
        free(line);
    }
    printf("%d %s\n", own.count, own.text);
    atexit(last_words);
    first = pthread_self();
    pthread_create(&threads[0], NULL, outlive, NULL);
    pthread_exit("up");
}
