// exit: 134
// A failed assertion says what glibc says, after the program's name, and aborts.
#define _GNU_SOURCE
#include <assert.h>
#include <errno.h>
#include <unistd.h>

int main(int argc, char **argv) {
    dup2(1, 2);
    program_invocation_short_name = "tool";
#line 20 "tool.c"
    assert(argc == 2);
    return 0;
}
