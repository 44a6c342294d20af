// A call on a stream is whole even if it waits halfway, and flockfile makes several calls so.
#define _GNU_SOURCE
#include <pthread.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { THREADS = 3, LINES = 4, WIDTH = 30000 };
static FILE *in, *out;
static int lines;

static void start(pthread_t *threads, void *(*work)(void *)) {
    for (long i = 0; i < THREADS; i++) pthread_create(&threads[i], NULL, work, (void *)i);
}

static long finish(pthread_t *threads) {
    long sum = 0;
    for (int i = 0; i < THREADS; i++) {
        void *result;
        pthread_join(threads[i], &result);
        sum += (long)result;
    }
    return sum;
}

static long together(void *(*work)(void *)) {
    pthread_t threads[THREADS];
    start(threads, work);
    return finish(threads);
}

static void openPipe(void) {
    int ends[2];
    if (pipe(ends) != 0) abort();
    in = fdopen(ends[0], "r");
    out = fdopen(ends[1], "w");
}

static void *spell(void *unused) {
    flockfile(stdout);
    flockfile(stdout);
    printf("line ");
    funlockfile(stdout);
    sched_yield();
    putc_unlocked('0' + lines++, stdout);
    putchar('\n');
    funlockfile(stdout);
    return NULL;
}

static void *tryLock(void *unused) { return (void *)(long)(ftrylockfile(stdout) != 0); }

static void *writeLong(void *number) {
    char *line = calloc(WIDTH + 1, 1);
    memset(line, 'a' + (long)number, WIDTH);
    for (int i = 0; i < LINES; i++) fprintf(out, "%s\n", line);
    free(line);
    return NULL;
}

static void *countWhole(void *unused) {
    char *line = NULL;
    size_t room;
    long whole = 0;
    while (getline(&line, &room, in) > 0) whole += strspn(line, (char[]){line[0], 0}) == WIDTH;
    free(line);
    return (void *)whole;
}

static void *readLine(void *unused) {
    char line[16];
    return (void *)(long)(fgets(line, sizeof line, in) != NULL);
}

static void *note(void *unused) {
    for (int i = 0; i < 20; i++) fputs("note ", out), fflush(i % 2 ? out : NULL);
    return NULL;
}

int main(void) {
    together(spell);
    flockfile(stdout);
    printf("%ld find it locked\n", together(tryLock));
    funlockfile(stdout);

    pthread_t readers[THREADS];
    openPipe();
    start(readers, countWhole);
    together(writeLong);
    fclose(out);
    printf("%ld whole lines\n", finish(readers));
    fclose(in);

    openPipe();
    pthread_t cancelled;
    pthread_create(&cancelled, NULL, readLine, NULL);
    usleep(1000);
    printf("a descriptor %d\n", fileno(in) > 2);
    pthread_cancel(cancelled);
    pthread_join(cancelled, NULL);
    fputs("1\n2\n", out);
    fclose(out);
    printf("%ld lines after a cancellation\n", together(readLine));
    fclose(in);

    char *text, fixed[400];
    size_t size;
    out = open_memstream(&text, &size);
    together(note);
    fclose(out);
    out = fmemopen(fixed, sizeof fixed, "w");
    together(note);
    fclose(out);
    printf("%zu bytes, alike %d\n", size, strcmp(text, fixed) == 0);
    free(text);
}
