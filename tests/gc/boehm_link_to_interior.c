#include "boehm.h"

int main(void) {
    static void *link;
    char *block = GC_malloc(32);
    GC_general_register_disappearing_link(&link, block + 8); // fault: bad-call
}
