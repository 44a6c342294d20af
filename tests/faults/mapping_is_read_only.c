#include <string.h>
#include <sys/mman.h>

int main(void) {
    char *pages = mmap(0, 2 * 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
#ifndef FIXED
    mprotect(pages + 4096, 4096, PROT_READ);
#endif
    strcpy(pages + 4094, "across"); // fault: write-to-constant
}
