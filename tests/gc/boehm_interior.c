// Without interior pointers, only the registered displacements keep a block.
#include "boehm.h"

char *kept[3];

static void build(void) {
    for (int i = 0; i < 3; i++) kept[i] = (char *)mortal(i, 64) + 8 * i;
}

int main(void) {
    GC_set_all_interior_pointers(0);
    GC_init();
    GC_register_displacement(16);
    step(build);
    report("dead");
}
