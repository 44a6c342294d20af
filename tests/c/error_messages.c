// perror, err.h and error.h, with stderr sent to stdout.
// exit: 3
#define _GNU_SOURCE
#include <err.h>
#include <errno.h>
#include <error.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static void farewell(void) { puts("err runs exit handlers"); }

int main(void) {
    program_invocation_name = "bin/tool";
    program_invocation_short_name = "tool";
    dup2(1, 2);
    atexit(farewell);
    printf("held until error flushes it\n");
    errno = ENOENT;
    perror("perror");
    errno = ERANGE;
    perror(NULL);
    errno = EDOM;
    fprintf(stderr, "%m|%.9m|\n");
    warn("warn %d", 1);
    warn(NULL);
    warnx("warnx %s", "two");
    error(0, EACCES, "error %d", 3);
    error_at_line(0, 0, "input.txt", 12, "at a line");
    printf("%u errors\n", error_message_count);
    errno = EINVAL;
    err(3, "giving up");
}
