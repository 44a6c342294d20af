// exit: 3
// Signals that a program sends itself: handlers, masks, pending signals, and a handler for abort.
#include <errno.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static sigjmp_buf escape;

static int is_blocked(int number) {
    sigset_t blocked;
    sigprocmask(SIG_BLOCK, NULL, &blocked);
    return sigismember(&blocked, number);
}

static void note(int number) { printf("caught %d, blocked %d\n", number, is_blocked(number)); }

static void with_info(int number, siginfo_t *info, void *context) {
    printf("info %d %d\n", info->si_signo == number, info->si_pid == getpid());
    raise(SIGUSR1);
    puts("the masked signal waits");
}

static void jump_out(int number) { siglongjmp(escape, number); }

static void leave(int number) {
    printf("aborted by %d\n", number);
    exit(3);
}

int main(void) {
    printf("%d\n", signal(SIGUSR1, note) == SIG_DFL);
    raise(SIGUSR1);
    printf("%d %d\n", signal(SIGKILL, note) == SIG_ERR, raise(1000));
    signal(SIGTERM, SIG_IGN);
    raise(SIGTERM);
    raise(SIGCHLD);

    sigset_t set, pending;
    sigemptyset(&set);
    sigaddset(&set, SIGUSR1);
    sigprocmask(SIG_BLOCK, &set, NULL);
    raise(SIGUSR1);
    sigpending(&pending);
    printf("pending %d %d\n", sigismember(&pending, SIGUSR1), sigismember(&pending, SIGUSR2));
    sigprocmask(SIG_UNBLOCK, &set, NULL);

    struct sigaction action = {.sa_sigaction = with_info, .sa_mask = set, .sa_flags = SA_SIGINFO | SA_RESETHAND};
    sigaction(SIGUSR2, &action, NULL);
    kill(getpid(), SIGUSR2);
    sigaction(SIGUSR2, NULL, &action);
    printf("reset %d\n", action.sa_handler == SIG_DFL);

    signal(SIGINT, jump_out);
    for (volatile int i = 0; i < 2; i++)
        if (sigsetjmp(escape, 1)) puts("jumped");
        else raise(SIGINT);

    static char room[65536];
    stack_t stack = {.ss_sp = room, .ss_size = sizeof room}, before, after;
    sigaltstack(&stack, &before);
    sigaltstack(NULL, &after);
    printf("stack %d %d\n", before.ss_flags == SS_DISABLE, after.ss_sp == room);

    signal(SIGABRT, leave);
    abort();
}
