// Arguments and fields that the library ignores need not be set.
#define _GNU_SOURCE
#include <complex.h>
#include <fcntl.h>
#include <poll.h>
#include <search.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/uio.h>
#include <time.h>
#include <unistd.h>
#include <wchar.h>

// The optimiser cannot see that this memory is fresh.
static void *(*volatile fresh)(size_t) = malloc;

static int by_value(const void *a, const void *b, void *context) { return *(const int *)a - *(const int *)b; }

static void arguments(void) {
    struct { int number; long word; void *pointer; } *unset = fresh(sizeof *unset);
    void *page = mmap(NULL, 4096, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, unset->number, 0);
    printf("mmap %d\n", munmap(page, 4096));
    printf("syscall %d\n", syscall(SYS_getpid, unset->word) == getpid());
    printf("fcntl %d\n", fcntl(1, F_GETFD, unset->word));
    int numbers[] = {3, 1, 2};
    qsort_r(numbers, 3, sizeof *numbers, by_value, unset->pointer);
    printf("qsort_r %d %d %d\n", numbers[0], numbers[1], numbers[2]);
    free(unset);

    hcreate(4);
    hsearch((ENTRY){"key", "value"}, ENTER);
    ENTRY *wanted = fresh(sizeof *wanted);
    wanted->key = "key";
    printf("hsearch %s\n", (char *)hsearch(*wanted, FIND)->data);
    hdestroy();
    free(wanted);
}

static void lines(void) {
    char *text = fresh(64);
    memcpy(text, "first\n", 6);
    FILE *in = fmemopen(text, 64, "r");
    char *line = NULL;
    size_t *capacity = fresh(sizeof *capacity);
    getline(&line, capacity, in);
    printf("getline %s", line);
    fclose(in);
    free(line);
    free(capacity);
    free(text);
}

static void dates(void) {
    struct tm *date = fresh(sizeof *date);
    char text[32];
    strptime("03/14", "%m/%d", date);
    strftime(text, sizeof text, "%d %b", date);
    printf("strptime %s\n", text);
    date->tm_year = 100;
    date->tm_hour = date->tm_min = date->tm_sec = 0;
    printf("timegm %ld\n", (long)timegm(date));
    free(date);
}

static void fields(void) {
    stack_t *stack = fresh(sizeof *stack);
    stack->ss_flags = SS_DISABLE;
    printf("sigaltstack %d\n", sigaltstack(stack, NULL));
    free(stack);

    struct pollfd *watches = fresh(2 * sizeof *watches);
    watches[0].fd = -1;
    watches[1].fd = 1;
    watches[1].events = POLLOUT;
    printf("poll %d\n", poll(watches, 2, 0));
    free(watches);

    struct iovec *pieces = fresh(2 * sizeof *pieces);
    pieces[0].iov_len = 0;
    pieces[1] = (struct iovec){"writev\n", 7};
    fflush(stdout);
    writev(1, pieces, 2);
    free(pieces);

    volatile long double complex z = 3 + 4 * I;
    printf("cabsl %.1Lf\n", cabsl(z));
}

static void prefixes(void) {
    char *text = fresh(32), *copy = fresh(32);
    memcpy(text, "12;ab", 5);
    printf("%ld %.5s %d", strtol(text, NULL, 10), text, strncmp(text, "12;x and more", 20) < 0);
    printf(" %d %d", (int)((char *)memchr(text, 'b', 32) - text), (int)strcspn(text, ";"));
    printf(" %d %d\n", (int)((char *)memccpy(copy, text, ';', 32) - copy), strncasecmp(text, "12;AB", 5));
    wchar_t *wide = fresh(8 * sizeof *wide);
    wmemcpy(wide, L"7 x", 3);
    printf("%ld %.3ls %d\n", wcstol(wide, NULL, 10), wide, (int)(wmemchr(wide, L'x', 8) - wide));
    free(wide);
    free(copy);
    free(text);
}

int main(void) {
    arguments();
    lines();
    dates();
    fields();
    prefixes();
}
