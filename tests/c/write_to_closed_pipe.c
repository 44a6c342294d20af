// exit: 141
// A write to a pipe that has no reader raises SIGPIPE, and fails with EPIPE if the program survives that.
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static void handler(int number) { printf("signal %d\n", number); }

int main(void) {
    int ends[2];
    if (pipe(ends)) return 1;
    close(ends[0]);
    signal(SIGPIPE, handler);
    long written = write(ends[1], "a", 1);
    printf("write: %ld %s\n", written, strerror(errno));

    FILE *stream = fdopen(dup(ends[1]), "w");
    fputc('a', stream);
    int flushed = fflush(stream);
    printf("fflush: %d %s\n", flushed, strerror(errno));
    fclose(stream);

    fflush(stdout);
    signal(SIGPIPE, SIG_DFL);
    return write(ends[1], "a", 1);
}
