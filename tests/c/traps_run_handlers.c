// A trap raises a signal, and a breakpoint can be gone on from.
// exit: 132
#include <setjmp.h>
#include <signal.h>
#include <stdio.h>

static sigjmp_buf escape;

static void note(int number) { printf("signal %d\n", number); }
static void leave(int number) { note(number), siglongjmp(escape, 1); }
static void once(int number) { note(number), fflush(stdout), signal(number, SIG_DFL); }

int main(void) {
    signal(SIGTRAP, note);
    __builtin_debugtrap();
    signal(SIGILL, leave);
    if (!sigsetjmp(escape, 1)) __builtin_trap();
    puts("recovered");
    signal(SIGILL, once);
    __builtin_trap();
}
