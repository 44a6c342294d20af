#include <sys/mman.h>

int main(void) {
    char *pages = mmap(0, 3 * 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
#ifndef FIXED
    munmap(pages + 4096, 4096);
#endif
    pages[2 * 4096] = 1;
    pages[4096] = 1; // fault: use-after-free
}
