// The calls with which the runtimes of Zig and Rust reach Linux.
#define _GNU_SOURCE
#include <elf.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <sys/sysmacros.h>
#include <sys/uio.h>
#include <unistd.h>

int main(void) {
    FILE *stream = tmpfile();
    int file = fileno(stream);
    char first[3] = "", second[3] = "";
    struct iovec out[] = {{"ab", 2}, {"cde", 3}}, in[] = {{first, 2}, {second, 2}};
    printf("%zd ", pwritev(file, out, 2, 10));
    printf("%zd ", preadv(file, in, 2, 11));
    printf("%s %s, still at %ld\n", first, second, (long)lseek(file, 0, SEEK_CUR));

    struct stat old;
    struct statx new;
    fstat(file, &old);
    printf("%d ", statx(file, "", AT_EMPTY_PATH, STATX_BASIC_STATS, &new));
    printf("%llu %d %d %d %d\n", new.stx_size, new.stx_mode == old.st_mode, new.stx_ino == old.st_ino,
           new.stx_mtime.tv_nsec == old.st_mtim.tv_nsec, makedev(new.stx_dev_major, new.stx_dev_minor) == old.st_dev);
    printf("%d\n", statx(AT_FDCWD, "no such file", 0, STATX_SIZE, &new) == -1 && errno == ENOENT);
    fclose(stream);

    struct iovec bad = {(void *)8, 2};
    printf("%zd %s ", process_vm_readv(getpid(), in, 1, out, 1, 0), first);
    printf("%d\n", process_vm_readv(getpid(), in, 1, &bad, 1, 0) == -1 && errno == EFAULT);

    const Elf64_Phdr *headers = (const Elf64_Phdr *)getauxval(AT_PHDR);
    for (unsigned long i = 0; i < getauxval(AT_PHNUM); i++)
        if (headers[i].p_type == PT_GNU_STACK) printf("%lu of %lu\n", headers[i].p_memsz, getauxval(AT_PHENT));
    printf("%d\n", __builtin_return_address(0) != NULL);
}
