// An entry's name is kept after its directory was closed.
#include <dirent.h>
#include <stdio.h>

int main(void) {
    DIR *directory = opendir(".");
    const char *name = readdir(directory)->d_name;
    closedir(directory);
    puts(name); // fault: use-after-free
    return 0;
}
