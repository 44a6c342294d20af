#include <stddef.h>
void *GC_malloc(size_t);
void GC_gcollect(void);
int main(void) {
    for (int round = 0; round < 2; round++) {
        void *many[1000];
        GC_gcollect();
        many[500] = GC_malloc(8);
    }
}
