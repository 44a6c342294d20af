// Making, entering, listing and removing a directory.
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void result(const char *label, int value) { printf("%s: %s\n", label, value < 0 ? strerror(errno) : "done"); }

static void list(void) {
    const char *names[] = {".", "..", "file", "inner"};
    DIR *directory = opendir(".");
    for (int i = 0; i < 4; i++) {
        rewinddir(directory);
        for (struct dirent *entry; (entry = readdir(directory));) {
            struct stat status;
            if (strcmp(entry->d_name, names[i]) == 0 && lstat(entry->d_name, &status) == 0)
                printf("%s: directory %d\n", entry->d_name, S_ISDIR(status.st_mode));
        }
    }
    closedir(directory);
}

int main(void) {
    char name[] = "directories-XXXXXX", tiny[2];
    if (!mkdtemp(name) || chdir(name) != 0) return 1;
    char *here = getcwd(NULL, 0);
    printf("entered %d\n", strcmp(here + strlen(here) - strlen(name), name) == 0);
    result("tiny buffer", getcwd(tiny, sizeof tiny) ? 0 : -1);

    result("mkdir", mkdir("inner", 0700));
    result("again", mkdir("inner", 0700));
    int file = openat(AT_FDCWD, "file", O_WRONLY | O_CREAT | O_EXCL, 0600);
    result("write", write(file, "hello", 5));
    close(file);
    struct stat status;
    chmod("file", 0640);
    stat("inner/../file", &status);
    printf("size %ld, mode %o, links %d, mine %d\n", (long)status.st_size, status.st_mode, (int)status.st_nlink, status.st_uid == geteuid());
    list();

    char *resolved = realpath("inner/..", NULL);
    printf("resolved %d\n", strcmp(resolved, here) == 0);
    free(resolved), free(here);
    result("O_DIRECTORY", open("file", O_RDONLY | O_DIRECTORY));
    result("opendir", opendir("file") ? 0 : -1);
    result("chdir", chdir("file"));
    result("access", access("file", R_OK | W_OK));
    result("rmdir a file", rmdir("file"));
    result("unlink", unlink("file"));
    result("access", access("file", F_OK));
    result("leave", chdir(".."));
    result("rmdir too soon", rmdir(name));
    result("enter", chdir(name));
    result("remove", remove("inner"));
    result("leave", chdir(".."));
    result("rmdir", rmdir(name));
    return 0;
}
