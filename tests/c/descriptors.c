// POSIX descriptors: transfers, duplicates, pipes, flags, and their order with stdout's buffer.
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

static void result(const char *label, long value) { printf("%s: %ld %s\n", label, value, value < 0 ? strerror(errno) : ""); }

static void files(void) {
    char path[] = "descriptors-XXXXXX", head[3], tail[16] = "";
    int file = mkstemp(path);
    unlink(path);
    result("writev", writev(file, (struct iovec[]){{"abc", 3}, {NULL, 0}, {"defgh", 5}}, 3));
    result("pwrite", pwrite(file, "Z", 1, 1));
    int copy = dup(file);
    result("shared position", lseek(copy, -8, SEEK_CUR));
    result("readv", readv(file, (struct iovec[]){{head, sizeof head}, {tail, sizeof tail}}, 2));
    printf("%.3s %s\n", head, tail);
    result("at the end", read(file, head, 1));
    result("pread", pread(file, head, 3, 6));
    result("before the start", lseek(file, -1, SEEK_SET));

    enum { large = 200000 };
    char *block = malloc(large + 1);
    result("ftruncate", ftruncate(file, large));
    result("one large read", pread(file, block, large + 1, 0));
    free(block);

    fcntl(file, F_SETFL, O_APPEND);
    dprintf(file, "%d", 123);
    struct stat status;
    fstat(copy, &status);
    printf("size %ld, regular %d, flags kept %d\n", (long)status.st_size, S_ISREG(status.st_mode),
           (fcntl(copy, F_GETFL) & (O_ACCMODE | O_APPEND)) == (O_RDWR | O_APPEND));
    result("F_DUPFD", fcntl(file, F_DUPFD_CLOEXEC, 100));
    result("F_GETFD", fcntl(100, F_GETFD));
    result("fsync", fsync(file));
    result("terminal", isatty(file));
    close(100), close(copy), close(file);
    result("closed", write(file, "x", 1));
}

static void pipes(void) {
    int ends[2];
    char text[32] = "";
    result("pipe", pipe(ends));
    fcntl(ends[0], F_SETFL, O_NONBLOCK);
    result("empty", read(ends[0], text, 1));
    result("wrong end", write(ends[0], "x", 1));
    result("seek", lseek(ends[0], 0, SEEK_SET));

    fflush(stdout);
    int saved = dup(1);
    dup2(ends[1], 1);
    printf("captured");
    fflush(stdout);
    dup2(saved, 1);
    close(saved);

    struct pollfd watched[] = {{ends[0], POLLIN, 0}, {ends[1], POLLOUT, 0}, {-1, POLLIN, 0}, {200, 0, 0}};
    result("poll", poll(watched, 4, 0));
    for (int i = 0; i < 4; i++) printf("events %#x\n", watched[i].revents);
    close(ends[1]);
    FILE *stream = fdopen(ends[0], "r");
    puts(fgets(text, sizeof text, stream));
    fclose(stream);
}

int main(void) {
    printf("buffered, so second\n");
    if (write(1, "first\n", 6) != 6) return 1;
    files();
    pipes();
    result("missing", open("no-such-file", O_RDONLY));
    printf("pages agree %d\n", sysconf(_SC_PAGESIZE) == getpagesize());
    return 0;
}
