// The whole buffer is echoed, though read filled only its start.
#include <unistd.h>

int main(void) {
    int ends[2];
    pipe(ends);
    write(ends[1], "hello\n", 6);
    char buffer[64]; // origin: here
    ssize_t count = read(ends[0], buffer, sizeof buffer);
#ifdef FIXED
    write(1, buffer, count);
#else
    write(1, buffer, sizeof buffer); // fault: uninitialized
#endif
    return count != 6;
}
