#include <stdio.h>
int main(void) {
    int big = 2147483647;
    int more = big + 1;
    printf("%d\n", more);
    big = 0;
    return 0;
}
