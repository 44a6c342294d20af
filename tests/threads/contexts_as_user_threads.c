// Contexts with arguments, one that is abandoned and whose stack is used again, one run by two threads, and a loop.
#include <pthread.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <ucontext.h>

static ucontext_t scheduler, task;
static char stack[1 << 16];
static jmp_buf home;

static void count_from(int start, const char *name) {
    char *copy = strdup(name);
    for (int i = start; i < start + 3; i++) {
        printf("%s %d\n", copy, i);
        swapcontext(&task, &scheduler);
    }
    free(copy);
}

static void stay(int unused, const char *name) {
    puts(name);
    swapcontext(&task, &scheduler);
}

static void jump_home(int value, const char *name) { longjmp(home, value); }

static void prepare(void (*body)(int, const char *), int number, const char *name) {
    getcontext(&task);
    task.uc_stack = (stack_t){.ss_sp = stack, .ss_size = sizeof stack};
    task.uc_link = &scheduler;
    makecontext(&task, (void (*)(void))body, 2, number, name);
}

static void *resume(void *unused) {
    swapcontext(&scheduler, &task);
    free(malloc(1)); // a collection, under --gc-stress
    return unused;
}

int main(void) {
    for (int i = 0; i < 2; i++) prepare(stay, 0, "abandoned"), resume(NULL);
    prepare(count_from, 7, "moves");
    resume(NULL);
    pthread_t thread;
    pthread_create(&thread, NULL, resume, NULL);
    pthread_join(thread, NULL);
    resume(NULL), resume(NULL);

    if (setjmp(home) == 0) prepare(jump_home, 1, ""), resume(NULL);

    static int rounds;
    getcontext(&scheduler);
    if (++rounds < 3) setcontext(&scheduler);
    printf("%d rounds\n", rounds);
}
