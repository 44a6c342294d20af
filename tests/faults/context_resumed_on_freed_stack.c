// A context is resumed after its stack has been freed.
#include <stdlib.h>
#include <ucontext.h>

static ucontext_t caller, task;

static void pause_once(void) { swapcontext(&task, &caller); }

int main(void) {
    void *stack = malloc(1 << 16); // origin: here
    getcontext(&task);
    task.uc_stack = (stack_t){.ss_sp = stack, .ss_size = 1 << 16};
    task.uc_link = &caller;
    makecontext(&task, pause_once, 0);
    swapcontext(&caller, &task);
    free(stack);
    swapcontext(&caller, &task); // fault: use-after-free
}
