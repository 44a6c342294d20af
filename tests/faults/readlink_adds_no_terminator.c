// readlink fills the buffer, and leaves ending the string to its caller.
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

int main(void) {
    char folder[] = "readlink-XXXXXX", target[4];
    if (!mkdtemp(folder) || chdir(folder) != 0 || symlink("elsewhere", "link") != 0) return 1;
#ifdef FIXED
    target[readlink("link", target, sizeof target - 1)] = '\0';
#else
    readlink("link", target, sizeof target);
#endif
    if (unlink("link") != 0 || chdir("..") != 0 || rmdir(folder) != 0) return 1;
    puts(target); // fault: out-of-bounds
    return 0;
}
