// Unmapping part of a mapping gives that part back.
// flags: --heap=freelist
#include <stdint.h>
#include <stdio.h>
#include <sys/mman.h>
int main(void) {
    size_t size = 1 << 20;
    for (int i = 0; i < 3000; i++) {
        char *raw = mmap(0, 2 * size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (raw == MAP_FAILED) { printf("mmap failed in round %d\n", i); return 1; }
        char *chunk = (char *)(((uintptr_t)raw + size - 1) & ~(size - 1));
        if (chunk > raw) munmap(raw, chunk - raw);
        munmap(chunk + size, raw + size - chunk);
        chunk[0] = 1;
        munmap(chunk, size);
    }
    puts("ok");
}
