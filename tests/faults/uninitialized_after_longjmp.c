// A variable takes an unwritten value after setjmp, and is tested when setjmp returns again.
#include <setjmp.h>
#include <stdlib.h>

static jmp_buf failure;

int main(void) {
    int *details = malloc(sizeof *details); // origin: here
    volatile int code = 0;
    if (setjmp(failure))
        exit(code > 3); // fault: uninitialized
    code = *details;
    longjmp(failure, 1);
}
