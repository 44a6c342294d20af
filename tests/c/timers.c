// Timers interrupt busy loops and every kind of wait.
#define _GNU_SOURCE
#include <errno.h>
#include <poll.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <sys/select.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

static volatile sig_atomic_t rings;
static int ends[2];
static sigjmp_buf escape;

static void ring(int number) { rings++; }
static void wake(int number) { write(ends[1], "w", 1); }
static void leave(int number) { if (rings) rings = 0, siglongjmp(escape, 1); }

// It repeats, so that a ring that comes before a wait has begun is not the last.
static void start(int timer, int number, void (*handler)(int), int flags) {
    sigaction(number, &(struct sigaction){.sa_handler = handler, .sa_flags = flags}, NULL);
    rings = 0;
    setitimer(timer, &(struct itimerval){{0, 5000}, {0, 5000}}, NULL);
}

static void stop(int timer) { setitimer(timer, &(struct itimerval){0}, NULL); }

static void interrupted(const char *name, long result) {
    int code = errno;
    stop(ITIMER_REAL);
    printf("%s: %ld %d\n", name, result, code == EINTR);
}

int main(void) {
    alarm(100);
    struct itimerval left;
    getitimer(ITIMER_REAL, &left);
    printf("about 100 s left: %d %d\n", left.it_value.tv_sec > 50 && left.it_value.tv_sec <= 100, alarm(0) > 50);
    printf("none left: %u\n", alarm(0));
    printf("refused: %d %d\n", setitimer(9, &left, NULL), setitimer(ITIMER_REAL, &(struct itimerval){{0, 0}, {0, 1000000}}, NULL));

    int timers[] = {ITIMER_REAL, ITIMER_VIRTUAL, ITIMER_PROF}, numbers[] = {SIGALRM, SIGVTALRM, SIGPROF};
    for (int i = 0; i < 3; i++) {
        start(timers[i], numbers[i], ring, SA_RESTART);
        while (rings < 3) {}
        stop(timers[i]);
        printf("timer %d rang in a busy loop\n", i);
    }

    volatile long rounds = 0;
    if (!sigsetjmp(escape, 1)) {
        start(ITIMER_REAL, SIGALRM, leave, 0);
        for (;;) rounds++, rings = 1;
    }
    stop(ITIMER_REAL);
    printf("jumped out, and kept the count: %d\n", rounds > 0);

    start(ITIMER_REAL, SIGALRM, ring, SA_RESTART);
    interrupted("pause", pause());
    start(ITIMER_REAL, SIGALRM, ring, SA_RESTART);
    interrupted("sleep has time left", sleep(1000) > 900);
    struct timespec rest;
    start(ITIMER_REAL, SIGALRM, ring, SA_RESTART);
    interrupted("nanosleep", nanosleep(&(struct timespec){1000, 0}, &rest));
    printf("time left: %d\n", rest.tv_sec > 900 && rest.tv_sec < 1000);

    pipe(ends);
    char byte;
    start(ITIMER_REAL, SIGALRM, ring, SA_RESTART);
    interrupted("poll", poll(&(struct pollfd){ends[0], POLLIN}, 1, -1));
    start(ITIMER_REAL, SIGALRM, ring, SA_RESTART);
    interrupted("select", select(0, NULL, NULL, NULL, &(struct timeval){1000, 0}));
    start(ITIMER_REAL, SIGALRM, ring, 0);
    interrupted("read", read(ends[0], &byte, 1));
    start(ITIMER_REAL, SIGALRM, wake, SA_RESTART);
    long count = read(ends[0], &byte, 1);
    stop(ITIMER_REAL);
    printf("read is restarted: %ld %c\n", count, byte);

    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, SIGALRM);
    sigprocmask(SIG_BLOCK, &set, NULL);
    printf("nothing comes: %d", sigtimedwait(&set, NULL, &(struct timespec){0, 1000000}));
    printf(" %d\n", errno == EAGAIN);
    siginfo_t info;
    ualarm(1000, 0);
    printf("taken without its handler: %d", sigwaitinfo(&set, &info) == SIGALRM);
    printf(" %d\n", info.si_code == SI_KERNEL);
}
