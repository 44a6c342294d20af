// A write to a closed pipe raises SIGPIPE, which can be caught or ignored, and else ends the program.
// exit: 141
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static volatile sig_atomic_t caught;

static void count(int number) { caught += number == SIGPIPE, errno = 0; }

static void show(const char *label, long result) {
    printf("%s: %ld, %s, caught %d\n", label, result, strerror(errno), caught);
    fflush(stdout);
}

int main(void) {
    int ends[2];
    if (pipe(ends)) return 1;
    close(ends[0]);
    FILE *file = fdopen(ends[1], "w");

    signal(SIGPIPE, count);
    show("write", write(ends[1], "a", 1));
    fputc('a', file);
    show("fflush", fflush(file));
    signal(SIGPIPE, SIG_IGN);
    show("ignored", dprintf(ends[1], "%d", 1));

    signal(SIGPIPE, SIG_DFL);
    fputs("this is flushed by exit", file);
    return 0;
}
