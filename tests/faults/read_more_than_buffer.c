// read is allowed more bytes than its buffer holds, and that many arrive.
#include <unistd.h>

int main(void) {
    int ends[2];
    char reply[4];
    if (pipe(ends) != 0 || write(ends[1], "yes", 3) != 3 || read(ends[0], reply, 64) != 3) return 1;
    write(ends[1], "certainly", 9);
    return read(ends[0], reply, 64); // fault: out-of-bounds
}
