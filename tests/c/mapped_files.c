// A shared mapping and its file always agree, and a private one leaves the file alone.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

enum { PAGE = 4096, BOTH = PROT_READ | PROT_WRITE };

static void show(const char *label, long offset) {
    char text[8] = "";
    FILE *file = fopen("data", "r");
    fseek(file, offset, SEEK_SET);
    fread(text, 1, 7, file);
    fclose(file);
    printf("%s: [%s]\n", label, text);
}

int main(void) {
    int file = open("data", O_RDWR | O_CREAT | O_TRUNC, 0600);
    char *shared = mmap(NULL, 3 * PAGE, BOTH, MAP_SHARED, file, 0);
    ftruncate(file, 2 * PAGE + 10);
    strcpy(shared, "stored");
    show("with no msync", 0);
    strcpy(shared + 20, "kept");
    pwrite(file, "written", 8, 10);
    printf("the mapping has both: %s %s\n", shared + 10, shared + 20);
    madvise(shared, PAGE, MADV_DONTNEED);
    printf("shared pages are not discarded: %s\n", shared);

    char *private = mmap(NULL, PAGE, BOTH, MAP_PRIVATE, file, 0);
    strcpy(private, "private");
    show("a private store", 0);
    madvise(private, PAGE, MADV_DONTNEED);
    printf("discarded: %s\n", private);
    munmap(private, PAGE);

    strcpy(shared + PAGE, "middle");
    close(file);
    munmap(shared + PAGE, PAGE);
    show("after close, and munmap of a part", PAGE);
    strcpy(shared + 2 * PAGE + 7, "past the end");
    munmap(shared, 3 * PAGE);
    show("the last page", 2 * PAGE + 7);
    struct stat status;
    stat("data", &status);
    printf("size %ld\n", (long)status.st_size);

    file = open("data", O_RDONLY);
    char *fixed = mmap(NULL, 2 * PAGE, BOTH, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mmap(fixed + PAGE, PAGE, PROT_READ, MAP_SHARED | MAP_FIXED, file, PAGE);
    printf("fixed: %s\n", fixed + PAGE);
    printf("read-only file: %d", mprotect(fixed + PAGE, PAGE, BOTH));
    printf(" %d\n", errno == EACCES);
    truncate("data", PAGE + 3);
    printf("truncated: %s\n", fixed + PAGE);
    munmap(fixed, 2 * PAGE);
    close(file);

    file = open("data", O_RDWR);
    shared = mmap(NULL, PAGE, BOTH, MAP_SHARED, file, 0);
    strcpy(shared, "before");
    shared = mremap(shared, PAGE, 2 * PAGE, MREMAP_MAYMOVE);
    printf("moved: %s %s\n", shared, shared + PAGE);
    shared[PAGE] = 'M';
    printf("shrunk in place: %d\n", mremap(shared, 2 * PAGE, PAGE, 0) == shared);
    show("both stores", 0), show("both stores", PAGE);
    printf("same owner: %d\n", fchown(file, getuid(), -1));

    char *anonymous = mmap(NULL, PAGE, BOTH, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    char *own = mmap(NULL, PAGE, BOTH, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    *anonymous = *own = 7;
    madvise(anonymous, PAGE, MADV_DONTNEED);
    madvise(own, PAGE, MADV_DONTNEED);
    printf("anonymous: %d %d\n", *anonymous, *own);
    return unlink("data");
}
