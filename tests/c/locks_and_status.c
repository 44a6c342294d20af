// Locks, the fields of stat, sendfile, sysconf, accounts, and locales that do not exist.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <pwd.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/sendfile.h>
#include <sys/stat.h>
#include <unistd.h>

static void result(const char *label, long value) { printf("%s: %ld %s\n", label, value, value < 0 ? strerror(errno) : ""); }

int main(void) {
    int file = open("locked", O_RDWR | O_CREAT, 0600), again = open("locked", O_RDONLY);
    write(file, "0123456789", 10);
    struct flock lock = {.l_type = F_WRLCK, .l_whence = SEEK_END, .l_start = -4, .l_len = 2};
    result("lock", fcntl(file, F_SETLKW, &lock));
    result("not open for writing", fcntl(again, F_SETLK, &lock));
    result("test", fcntl(again, F_GETLK, &lock));
    printf("our own is not in the way: %d\n", lock.l_type == F_UNLCK);
    lock.l_start = -11;
    result("before the start", fcntl(file, F_SETLK, &lock));
    result("lockf", lockf(file, F_TLOCK, 0));
    result("flock", flock(file, LOCK_EX));
    result("flock by another open file", flock(again, LOCK_SH | LOCK_NB));
    result("no such command", fcntl(file, 9999));

    off_t offset = 3;
    fflush(stdout);
    result(" sent", sendfile(1, again, &offset, 4));
    printf("offset %ld, position %ld\n", (long)offset, (long)lseek(again, 0, SEEK_CUR));

    struct stat status;
    ftruncate(file, 1 << 24);
    fstat(file, &status);
    printf("sparse: %d\n", status.st_blocks * 512 < status.st_size);
    stat("/dev/zero", &status);
    printf("a device: %d\n", status.st_rdev != 0);
    unlink("locked");

    printf("%ld %d\n", sysconf(_SC_HOST_NAME_MAX), sysconf(_SC_GETPW_R_SIZE_MAX) > 0);
    result("no such setting", sysconf(9999));

    struct passwd entry, *found;
    char buffer[1024];
    printf("%s %u\n", getpwuid(0)->pw_name, getpwnam("root")->pw_uid);
    printf("small buffer: %d\n", getpwuid_r(0, &entry, buffer, 4, &found) == ERANGE);
    printf("%d", getpwnam_r("root", &entry, buffer, sizeof buffer, &found));
    printf(" %s, nobody such: %d\n", found->pw_name, getpwnam("no such user") == NULL);

    printf("%d %d\n", setlocale(LC_ALL, "xx_YY.UTF-8") == NULL, newlocale(LC_ALL_MASK, "xx_YY.UTF-8", 0) == 0);
}
