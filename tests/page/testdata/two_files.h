#include <stdlib.h>
static void *make(void) {
    return malloc(1);
}
