// What the library fills in fresh memory is written, whether or not irrun has a use for each field.
#define _GNU_SOURCE
#include <dirent.h>
#include <malloc.h>
#include <math.h>
#include <pthread.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/time.h>
#include <sys/times.h>
#include <time.h>
#include <unistd.h>

static void *(*volatile fresh)(size_t) = malloc;
static volatile int zeros;

// Branches on each byte.
static void use(const void *at, size_t size) {
    for (size_t i = 0; i < size; i++)
        if (((const char *)at)[i] == 0)
            zeros++;
}

#define FILLS(type, part, call)        \
    do {                               \
        type *it = fresh(sizeof *it);  \
        call;                          \
        use(&(part), sizeof(part));    \
        puts(#call);                   \
        free(it);                      \
    } while (0)

typedef int pair[2];

int main(void) {
    time_t epoch = 0;
    FILLS(struct stat, *it, stat(".", it));
    FILLS(struct rusage, *it, getrusage(RUSAGE_SELF, it));
    FILLS(struct rlimit, *it, getrlimit(RLIMIT_CORE, it));
    FILLS(struct tms, *it, times(it));
    FILLS(struct timeval, *it, gettimeofday(it, NULL));
    FILLS(struct timespec, *it, clock_gettime(CLOCK_MONOTONIC, it));
    FILLS(struct itimerval, *it, getitimer(ITIMER_REAL, it));
    FILLS(struct tm, it->tm_zone, gmtime_r(&epoch, it));
    FILLS(struct tm, it->tm_gmtoff, localtime_r(&epoch, it));
    FILLS(struct tm, it->tm_wday, strptime("2000-03-14", "%F", it));
    FILLS(struct sigaction, it->sa_restorer, sigaction(SIGUSR1, NULL, it));
    FILLS(struct sigaction, it->sa_flags, sigaction(SIGUSR1, NULL, it));
    FILLS(stack_t, it->ss_size, sigaltstack(NULL, it));
    FILLS(sigset_t, it->__val[0], sigemptyset(it));
    FILLS(pthread_mutex_t, *it, pthread_mutex_init(it, NULL));
    FILLS(pthread_cond_t, *it, pthread_cond_init(it, NULL));
    FILLS(pthread_rwlock_t, *it, pthread_rwlock_init(it, NULL));
    FILLS(pthread_attr_t, *it, pthread_attr_init(it));
    FILLS(pthread_mutexattr_t, *it, pthread_mutexattr_init(it));
    FILLS(pair, *it, pipe(*it));
    FILLS(int, *it, frexp(8, it));
    FILLS(double, *it, modf(1.5, it));
    FILLS(char *, *it, strtod("x", it));
    FILLS(lldiv_t, *it, *it = lldiv(7, 2));

    jmp_buf *place = fresh(sizeof *place);
    if (setjmp(*place) == 0)
        longjmp(*place, 1);
    free(place);

    char *block = fresh(24);
    printf("%d\n", malloc_usable_size(block) >= 24);
    free(block);

    char *text;
    size_t size;
    FILE *out = open_memstream(&text, &size);
    fseek(out, 300, SEEK_SET); // which leaves zeros
    fputc('x', out);
    fclose(out);
    use(text, size + 1);
    free(text);
}
