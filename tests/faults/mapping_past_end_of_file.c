#include <stdio.h>
#include <sys/mman.h>
#include <unistd.h>

int main(void) {
    int file = fileno(tmpfile());
#ifdef FIXED
    ftruncate(file, 100);
#endif
    char *text = mmap(0, 100, PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    text[0] = 'a'; // fault: out-of-bounds
}
