// A mapping is read after it has been unmapped.
#include <sys/mman.h>

int main(void) {
    char *page = mmap(0, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
#ifndef FIXED
    munmap(page, 4096);
#endif
    return page[0]; // fault: use-after-free
}
