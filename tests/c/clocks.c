// The clocks agree with each other and with sleeping, and refuse what is not a time.
#include <errno.h>
#include <stdio.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/times.h>
#include <time.h>
#include <unistd.h>

static long long nanoseconds(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return now.tv_sec * 1000000000LL + now.tv_nsec;
}

int main(void) {
    long long start = nanoseconds(CLOCK_MONOTONIC);
    printf("%d %d %u\n", nanosleep(&(struct timespec){0, 2000000}, NULL), usleep(1000), sleep(0));
    printf("slept %d\n", nanoseconds(CLOCK_MONOTONIC) - start >= 3000000);

    time_t stored, now = time(&stored);
    struct timeval coarse;
    struct timespec fine;
    gettimeofday(&coarse, NULL);
    printf("%d %d\n", now == stored, timespec_get(&fine, TIME_UTC) == TIME_UTC);
    printf("in order %d %d\n", now <= coarse.tv_sec && coarse.tv_sec <= fine.tv_sec, coarse.tv_usec < 1000000);

    clock_t used = clock();
    struct rusage usage;
    struct tms ticks;
    printf("processor %d %d %d\n", nanoseconds(CLOCK_PROCESS_CPUTIME_ID) / 1000 >= used, getrusage(RUSAGE_SELF, &usage), times(&ticks) != -1);

    int result = nanosleep(&(struct timespec){0, 1000000000}, NULL);
    printf("%d %d %d\n", result, errno == EINVAL, clock_gettime(77, &fine));
    return 0;
}
