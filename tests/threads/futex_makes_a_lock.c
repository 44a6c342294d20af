// A mutex of the program's own, on the system call.
#include <errno.h>
#include <linux/futex.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/syscall.h>
#include <unistd.h>

static atomic_int state; // 2 if someone may be waiting
static int count;

static void *add(void *unused) {
    for (int i = 0; i < 500; i++) {
        if (!atomic_compare_exchange_strong(&state, &(int){0}, 1))
            while (atomic_exchange(&state, 2)) syscall(SYS_futex, &state, FUTEX_WAIT_PRIVATE, 2, NULL);
        count++;
        if (atomic_exchange(&state, 0) == 2) syscall(SYS_futex, &state, FUTEX_WAKE_PRIVATE, 1);
    }
    return unused;
}

int main(void) {
    pthread_t threads[4];
    for (int i = 0; i < 4; i++) pthread_create(&threads[i], NULL, add, NULL);
    for (int i = 0; i < 4; i++) pthread_join(threads[i], NULL);
    int changed = syscall(SYS_futex, &state, FUTEX_WAIT, 1, NULL) == -1 && errno == EAGAIN;
    int late = syscall(SYS_futex, &state, FUTEX_WAIT, 0, &(struct timespec){0, 1000}) == -1 && errno == ETIMEDOUT;
    printf("%d %d %d\n", count, changed, late);
}
