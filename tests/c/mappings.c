// Mapped memory and files, calls that start at a directory, and system calls by number.
#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

int main(void) {
    char **table = mmap(NULL, 100, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    table[511] = strdup("held only by a mapping"); // the rest of the page is there too
    free(malloc(1));
    printf("%s, aligned %d\n", table[511], (size_t)table % 4096 == 0);
    free(table[511]);
    printf("unmapped %d\n", munmap(table, 100));
    void *none = mmap(NULL, 0, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    printf("empty %d %d\n", none == MAP_FAILED, errno == EINVAL);

    mkdir("folder", 0700);
    DIR *folder = opendir("folder");
    int file = openat(dirfd(folder), "text", O_RDWR | O_CREAT, 0600);
    write(file, "mapped text", 11);
    char *text = mmap(NULL, 11, PROT_READ, MAP_PRIVATE, file, 0);
    printf("%s, still at %d\n", text, (int)lseek(file, 0, SEEK_CUR));
    munmap(text, 11);

    struct stat status;
    fchmod(file, 0640);
    fstatat(dirfd(folder), "text", &status, 0);
    printf("mode %o\n", status.st_mode & 0777);
    close(file);
    printf("removed %d", unlinkat(dirfd(folder), "text", 0));
    closedir(folder);
    printf(" %d\n", unlinkat(AT_FDCWD, "folder", AT_REMOVEDIR));

    printf("same process %d\n", syscall(SYS_getpid) == getpid());
    fflush(stdout);
    syscall(SYS_write, 1, "by number\n", 10L);
}
