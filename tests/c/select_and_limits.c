// cflags: -D_FORTIFY_SOURCE=2
// select on a pipe, and the habit of raising the stack's limit as far as it goes.
#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <unistd.h>

static void result(const char *label, int value) { printf("%s: %s\n", label, value < 0 ? strerror(errno) : "done"); }

static void watch(const char *label, int in, int out) {
    fd_set reading, writing, urgent;
    FD_ZERO(&reading);
    FD_ZERO(&writing);
    FD_SET(in, &reading);
    urgent = reading;
    if (out >= 0) FD_SET(out, &writing);
    struct timeval wait = {0, 2000};
    int ready = select(FD_SETSIZE, &reading, &writing, &urgent, &wait);
    printf("%s: %d ready, read %d, write %d, urgent %d, time used up %d\n", label, ready, !!FD_ISSET(in, &reading),
           out >= 0 && FD_ISSET(out, &writing), !!FD_ISSET(in, &urgent), ready == 0 && wait.tv_usec == 0);
}

int main(void) {
    int ends[2];
    char byte;
    if (pipe(ends) != 0) return 1;
    int in = dup2(ends[0], 70), out = ends[1];
    watch("empty", in, -1);
    watch("writable", in, out);
    if (write(out, "x", 1) != 1) return 1;
    watch("filled", in, out);
    if (read(in, &byte, 1) != 1) return 1;
    close(out);
    watch("ended", in, -1);

    fd_set closed;
    FD_ZERO(&closed);
    FD_SET(out, &closed);
    result("closed", select(out + 1, &closed, NULL, NULL, NULL));
    result("past the count", select(out, &closed, NULL, NULL, &(struct timeval){0, 1}));
    result("negative count", select(-1, NULL, NULL, NULL, NULL));
    result("negative time", select(0, NULL, NULL, NULL, &(struct timeval){-1, 0}));

    struct rlimit limit;
    result("getrlimit", getrlimit(RLIMIT_STACK, &limit));
    printf("a megabyte or more %d\n", limit.rlim_cur >= 1 << 20 && limit.rlim_cur <= limit.rlim_max);
    limit.rlim_cur = limit.rlim_max;
    result("raise", setrlimit(RLIMIT_STACK, &limit));
    result("soft above hard", setrlimit(RLIMIT_STACK, &(struct rlimit){2, 1}));
    result("no core", setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0}));
    result("unknown", getrlimit(99, &limit));
    getrlimit(RLIMIT_CPU, &limit);
    printf("endless %d\n", limit.rlim_max == RLIM_INFINITY);
    return 0;
}
