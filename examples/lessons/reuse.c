#include <stdlib.h>

struct account { int id; int balance; };

int main(void) {
    struct account *alice = malloc(sizeof *alice);
    *alice = (struct account){1, 50};
    free(alice);

    struct account *bob = malloc(sizeof *bob);
    *bob = (struct account){2, 900};

    alice->balance = 0;
    free(bob);
    return 0;
}
