// A signal goes to the thread that is named, or to one that does not block it, and interrupts its wait.
#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdio.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

static _Thread_local const char *name = "main";
static _Thread_local volatile sig_atomic_t handled;
static sem_t ready, never;

static void note(int number) { handled = number; }

static void *accept_two(void *set) {
    for (int i = 0, number; i < 2; i++) {
        sigwait(set, &number);
        printf("accepted %d\n", number);
        sem_post(&ready);
    }
    return NULL;
}

static void *sleeper(void *unused) {
    name = "sleeper";
    sem_post(&ready);
    while (!handled) sem_timedwait(&never, &(struct timespec){time(NULL) + 1, 0});
    printf("%s handled %d\n", name, handled);
    return unused;
}

static void *spinner(void *unused) {
    sem_post(&ready);
    while (!handled) continue;
    printf("spinner handled %d\n", handled);
    return unused;
}

int main(void) {
    sigset_t set;
    pthread_t thread;
    sem_init(&ready, 0, 0), sem_init(&never, 0, 0);
    sigemptyset(&set), sigaddset(&set, SIGUSR1), sigaddset(&set, SIGALRM);
    pthread_sigmask(SIG_BLOCK, &set, NULL);
    pthread_create(&thread, NULL, accept_two, &set);
    kill(getpid(), SIGUSR1);
    sem_wait(&ready);
    setitimer(ITIMER_REAL, &(struct itimerval){.it_value = {0, 2000}}, NULL);
    sem_wait(&ready);
    pthread_join(thread, NULL);

    sigaction(SIGUSR2, &(struct sigaction){.sa_handler = note}, NULL);
    for (int i = 0; i < 2; i++) {
        pthread_create(&thread, NULL, i ? spinner : sleeper, NULL);
        sem_wait(&ready);
        pthread_kill(thread, SIGUSR2);
        pthread_join(thread, NULL);
    }
    printf("%s handled %d\n", name, handled);
}
