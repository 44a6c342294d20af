#include <stdlib.h>

void GC_gcollect(void);

struct person { int count; struct person *partner; };

struct person *retain(struct person *p) {
    p->count++;
    return p;
}

void release(struct person *p) {
    if (p && --p->count == 0) {
        release(p->partner);
        free(p);
    }
}

void meet(void) {
    struct person *ann = retain(calloc(1, sizeof *ann));
    struct person *ben = retain(calloc(1, sizeof *ben));
    ann->partner = retain(ben);
    ben->partner = retain(ann);
    release(ann);
    release(ben);
}

int main(void) {
    meet();
    GC_gcollect();
    return 0;
}
