#include <stddef.h>

void *GC_malloc(size_t size);
void GC_gcollect(void);

struct node { struct node *next; };

void work(void) {
    struct node *scratch = GC_malloc(sizeof *scratch);
    GC_gcollect();
}

int main(void) {
    struct node *list = GC_malloc(sizeof *list);
    list->next = GC_malloc(sizeof *list);
    work();
    GC_gcollect(); // after work has returned
    list = NULL;
    GC_gcollect(); // with no root left
    return 0;
}
