// Any part of a mapping can be given back or protected, and the rest stays in use.
// flags: --heap=freelist --max-heap=64MiB
#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

enum { PAGE = 4096, MIB = 1 << 20, BOTH = PROT_READ | PROT_WRITE };

static char *map(size_t size, int protection) { return mmap(NULL, size, protection, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0); }

static char *watched;
static volatile int dirty[4];

static void barrier(int number, siginfo_t *info, void *context) {
    long page = ((char *)info->si_addr - watched) / PAGE;
    dirty[page]++;
    mprotect(watched + page * PAGE, PAGE, BOTH);
}

int main(void) {
    char *kept[40];
    for (int i = 0; i < 40; i++) { // each is smaller than the hole before it
        size_t middle = 8 * MIB - i * 4 * PAGE;
        char *pages = map(middle + 2 * PAGE, BOTH);
        if (pages == MAP_FAILED) return printf("no room in round %d\n", i);
        kept[i] = pages + PAGE + middle;
        *(char **)kept[i] = strdup("held by the far end");
        sprintf(pages, "%d", i);
        munmap(pages + PAGE, middle);
        if (atoi(pages) != i) return 1;
    }
    puts(*(char **)kept[39]);

    char *pages = map(8 * PAGE, BOTH);
    memset(pages, 'a', 8 * PAGE);
    munmap(pages + 2 * PAGE, PAGE);
    printf("a hole: %d", mprotect(pages, 4 * PAGE, PROT_READ));
    printf(" %d\n", errno == ENOMEM);
    munmap(pages + 3 * PAGE, 5 * PAGE);
    printf("the smaller part is left: %c\n", pages[PAGE]);
    printf("all of it: %d\n", munmap(pages, 8 * PAGE));

    char *stack = map(4 * PAGE, PROT_NONE);
    mprotect(stack + PAGE, 3 * PAGE, BOTH);
    strcpy(stack + 2 * PAGE - 3, "above a guard page");
    *(long double *)(stack + PAGE) = 2.5;
    printf("%s %Lg\n", stack + 2 * PAGE - 3, *(long double *)(stack + PAGE));

    sigaction(SIGSEGV, &(struct sigaction){.sa_sigaction = barrier, .sa_flags = SA_SIGINFO}, NULL);
    watched = aligned_alloc(PAGE, 4 * PAGE);
    mprotect(watched, 4 * PAGE, PROT_READ);
    volatile char *bytes = watched;
    bytes[PAGE] = 1, bytes[PAGE + 1] = 2, bytes[3 * PAGE] = 3;
    printf("dirty pages: %d %d %d %d, sum %d\n", dirty[0], dirty[1], dirty[2], dirty[3], bytes[PAGE] + bytes[PAGE + 1] + bytes[3 * PAGE]);
    mprotect(watched, 4 * PAGE, BOTH);
    free(watched);
}
