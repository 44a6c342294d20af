// Which jumps restore the mask, waits that a pending signal ends, and the signals that glibc keeps.
#include <errno.h>
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>
#include <unistd.h>

#define SHOW(call) printf("%s = %d\n", #call, (int)(call))

static sigjmp_buf escape;
static volatile sig_atomic_t caught;

static void count(int number) { caught++; }
static void jump_out(int number) { siglongjmp(escape, 1); }
static void show_code(int number, siginfo_t *info, void *context) { SHOW(info->si_code); }

static int is_blocked(int number) {
    sigset_t blocked;
    sigprocmask(SIG_BLOCK, NULL, &blocked);
    return sigismember(&blocked, number);
}

static sigset_t block(int number) {
    sigset_t set;
    sigemptyset(&set);
    sigaddset(&set, number);
    sigprocmask(SIG_BLOCK, &set, NULL);
    return set;
}

static void jumps(void) {
    if (!sigsetjmp(escape, 1)) {
        block(SIGHUP);
        siglongjmp(escape, 1);
    }
    SHOW(is_blocked(SIGHUP));
    signal(SIGHUP, jump_out);
    if (!sigsetjmp(escape, 0)) raise(SIGHUP);
    SHOW(is_blocked(SIGHUP));
}

static void waits(void) {
    sigset_t none, set = block(SIGINT);
    int number;
    sigemptyset(&none);
    signal(SIGINT, count);
    raise(SIGINT);
    raise(SIGINT);
    SHOW(sigsuspend(&none) == -1 && errno == EINTR);
    SHOW(caught);
    SHOW(is_blocked(SIGINT));
    raise(SIGINT);
    SHOW(sigwait(&set, &number));
    SHOW(number);

    set = block(SIGRTMIN);
    signal(SIGRTMIN, count);
    raise(SIGRTMIN);
    raise(SIGRTMIN);
    sigprocmask(SIG_UNBLOCK, &set, NULL);
    SHOW(caught);

    block(SIGCHLD);
    raise(SIGCHLD);
    signal(SIGCHLD, SIG_DFL);
    sigpending(&set);
    SHOW(sigismember(&set, SIGCHLD));
}

static void actions(void) {
    struct sigaction action = {.sa_sigaction = show_code, .sa_flags = SA_SIGINFO};
    sigaction(SIGUSR1, &action, NULL);
    raise(SIGUSR1);
    kill(getpid(), SIGUSR1);
    sigaction(SIGINT, NULL, &action);
    SHOW((action.sa_flags & SA_RESTART) != 0);
    SHOW(sigismember(&action.sa_mask, SIGINT));
    SHOW(signal(SIGINT, SIG_ERR) == SIG_ERR);
    SHOW(signal(32, count) == SIG_ERR);
    sigfillset(&action.sa_mask);
    SHOW(sigismember(&action.sa_mask, 32));
    SHOW(sigaddset(&action.sa_mask, 33));
    SHOW(sigaltstack(&(stack_t){.ss_sp = &action, .ss_size = sizeof action}, NULL) == -1 && errno == ENOMEM);
}

int main(void) {
    jumps();
    waits();
    actions();
}
