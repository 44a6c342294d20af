#include <stdlib.h>
void *GC_malloc(size_t);
void GC_gcollect(void);
int main(void) {
    void **owned = GC_malloc(8);
    *owned = malloc(4);
    owned = NULL;
    void **plain = malloc(8);
    *plain = GC_malloc(8);
    GC_gcollect();
    free(plain);
}
