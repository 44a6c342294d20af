// What the POSIX calls do at their edges: odd flags, the wrong kind of file, and files that have lost their names.
#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

static void result(const char *label, long value) { printf("%s: %ld %s\n", label, value, value < 0 ? strerror(errno) : ""); }
#define SHOW(call) result(#call, (long)(call))

static char block[1 << 16];
static struct stat status;

static void names(void) {
    close(creat("file", 0600));
    mkdir("one", 0700);
    mkdir("two", 0700);
    SHOW(rename("file", "one"));
    SHOW(rename("one", "file"));
    SHOW(rename("one", "two"));
    SHOW(rename("two", "two"));
    SHOW(rename("two", "two/inner"));
    SHOW(chmod("two", 01750));
    stat("two", &status);
    printf("mode %o\n", status.st_mode);
    SHOW(open("two", O_WRONLY));
    SHOW(open("file/", O_RDONLY));
    SHOW(open("", O_RDONLY));
    SHOW(access("file", 8));
    SHOW(unlink("two"));
    SHOW(rmdir("file"));
    SHOW(mkdir("file", 0700));
    SHOW(chdir("file"));
    SHOW(unlinkat(AT_FDCWD, "two", 1));
    SHOW(unlinkat(AT_FDCWD, "two", AT_REMOVEDIR));
    unlink("file");
}

static void nameless(void) {
    int file = open("file", O_RDWR | O_CREAT, 0600);
    unlink("file");
    close(creat("file", 0600));
    SHOW(fchmod(file, 0640));
    SHOW(fstatat(file, "", &status, AT_EMPTY_PATH));
    printf("mode %o, %d links\n", status.st_mode, (int)status.st_nlink);
    SHOW(fstatat(file, "", &status, 0));
    stat("file", &status);
    printf("its successor has mode %o\n", status.st_mode);
    unlink("file");
    SHOW(ftruncate(file, -1));
    SHOW(readv(file, &(struct iovec){block, -1}, 1));
    SHOW(writev(file, &(struct iovec){block, -1}, 1));
    close(file);
}

static void directories(void) {
    DIR *here = opendir(".");
    SHOW(fcntl(dirfd(here), F_GETFD));
    SHOW(read(dirfd(here), block, 1));
    SHOW(mmap(NULL, 1, PROT_READ, MAP_PRIVATE, dirfd(here), 0));
    closedir(here);
}

static int events(int file) {
    struct pollfd entry = {file, POLLIN | POLLOUT | POLLRDNORM | POLLWRNORM};
    poll(&entry, 1, 0);
    return entry.revents;
}

static void pipes(void) {
    int ends[2];
    SHOW(pipe2(ends, O_APPEND));
    SHOW(pipe2(ends, O_NONBLOCK));
    SHOW(fdopendir(ends[0]) ? 0 : -1);
    SHOW(pread(ends[0], block, 1, -1));
    SHOW(mmap(NULL, 1, PROT_READ, MAP_PRIVATE, ends[0], 0));
    SHOW(read(ends[0], block, 0));
    SHOW(read(ends[0], block, 1));
    printf("empty: %#x %#x\n", events(ends[0]), events(ends[1]));
    SHOW(write(ends[1], block, sizeof block - 10));
    printf("nearly full: %#x %#x\n", events(ends[0]), events(ends[1]));
    SHOW(write(ends[1], block, 11));
    SHOW(write(ends[1], block, 10));
    close(ends[0]);
    signal(SIGPIPE, SIG_IGN);
    SHOW(write(ends[1], block, 0));
    SHOW(write(ends[1], block, 1));
    close(ends[1]);
}

static void mappings(void) {
    int writing = creat("file", 0600), reading = open("file", O_RDONLY);
    unlink("file");
    SHOW(write(writing, "abcdef", 6));
    printf("a file is ready: %#x %#x\n", events(reading), events(writing));
    SHOW(ftruncate(reading, 0));
    SHOW(mmap(NULL, 1, PROT_READ, MAP_PRIVATE, writing, 0));
    SHOW(mmap(NULL, 1, PROT_WRITE, MAP_SHARED, reading, 0));
    SHOW(mmap(NULL, 1, PROT_READ, MAP_ANONYMOUS, -1, 0));
    char *page = mmap(NULL, 2, PROT_READ, MAP_PRIVATE, reading, 0);
    printf("the whole page is the file's: %s\n", page);
    SHOW(mmap(page + 1, 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0));
    munmap(page, 2);

    page = mmap(NULL, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    page[100] = 1;
    madvise(page, 1, MADV_DONTNEED);
    printf("the whole page is dropped: %d\n", page[100]);
    munmap(page, 4096);
    close(writing);
    close(reading);
}

int main(void) {
    char folder[] = "posix-XXXXXX";
    if (!mkdtemp(folder) || chdir(folder)) return 1;
    names();
    nameless();
    directories();
    pipes();
    mappings();
    return chdir("..") || rmdir(folder);
}
