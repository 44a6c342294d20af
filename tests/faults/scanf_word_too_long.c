// %s with no width meets a word longer than its buffer.
#include <stdio.h>

int main(void) {
    char name[8];
    sscanf("Bartholomew", "%s", name); // fault: out-of-bounds
    return 0;
}
