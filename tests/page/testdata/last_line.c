#include <stdlib.h>
int *make(int value) {
    int *made = malloc(sizeof *made);
    *made = value;
    return made;
}
int main(void) {
    make(1);
    for (int i = 0; i < 1; i++) {
        int square = 7 * 7;
    }
    int *kept = make(2);
    *kept = 3;
    return 0;
}
