// Links, truncation, and directories listed in order.
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void result(const char *label, long value) { printf("%s: %s\n", label, value < 0 ? strerror(errno) : "done"); }

static int is_visible(const struct dirent *entry) {
    free(malloc(1)); // a collection here must spare the list so far
    return entry->d_name[0] != '.';
}

static int is_none(const struct dirent *entry) { return 0; }
static int backwards(const struct dirent **a, const struct dirent **b) { return alphasort(b, a); }

static void list(int (*filter)(const struct dirent *), int (*compare)(const struct dirent **, const struct dirent **)) {
    struct dirent **entries;
    int count = scandir(".", &entries, filter, compare);
    printf("%d:", count);
    for (int i = 0; i < count; i++) {
        printf(" %s", entries[i]->d_name);
        free(entries[i]);
    }
    free(entries);
    puts("");
}

static void revisit(void) {
    DIR *directory = opendir(".");
    readdir(directory);
    long place = telldir(directory);
    char *second = strdup(readdir(directory)->d_name);
    while (readdir(directory)) {}
    seekdir(directory, place);
    printf("the same entry %d\n", strcmp(second, readdir(directory)->d_name) == 0);
    free(second);
    closedir(directory);
}

int main(void) {
    char name[] = "links-XXXXXX", target[] = "--------";
    if (!mkdtemp(name) || chdir(name) != 0) return 1;
    close(creat("file", 0600));
    result("link", link("file", "twin"));
    result("link again", link("file", "twin"));
    result("link to nothing", link("nothing", "other"));
    result("symlink", symlink("file", "alias"));
    result("symlink to nothing", symlink("nothing", "broken"));

    printf("%ld %s\n", (long)readlink("alias", target, sizeof target), target);
    printf("%ld %s\n", (long)readlink("broken", target, 2), target);
    result("no link", readlink("file", target, sizeof target));
    result("no room", readlink("alias", target, 0));

    result("truncate", truncate("alias", 7));
    result("truncate nothing", truncate("broken", 7));
    result("truncate a directory", truncate(".", 0));
    result("truncate below zero", truncate("file", -1));
    struct stat status;
    stat("twin", &status);
    printf("size %ld, links %d\n", (long)status.st_size, (int)status.st_nlink);

    list(NULL, alphasort);
    list(is_visible, backwards);
    list(is_none, alphasort);
    struct dirent **entries;
    result("scan a file", scandir("file", &entries, NULL, NULL));
    revisit();
    return unlink("file") | unlink("twin") | unlink("alias") | unlink("broken") | chdir("..") | rmdir(name);
}
