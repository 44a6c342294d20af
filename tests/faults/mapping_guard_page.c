#include <sys/mman.h>

int main(void) {
    int *pages = mmap(0, 2 * 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    mprotect(pages, 4096, PROT_NONE);
    int *stack = pages + 1024;
#ifdef FIXED
    stack++;
#endif
    return stack[-1]; // fault: out-of-bounds
}
