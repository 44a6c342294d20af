#include <stdio.h>

int *square(int n) {
    int result = n * n;
    int *address = &result;
    return address;
}

int main(void) {
    int *answer = square(7);
    printf("%d\n", *answer);
    return 0;
}
