#include <stdlib.h>

struct node { struct node *next; };

static struct node *make(struct node *next) {
    struct node *node = malloc(sizeof *node);
    node->next = next;
    return node;
}

static void forget(void) {
    struct node *local = make(NULL);
    local->next = NULL;
} // loses #4

static struct node *kept;

int main(void) {
    struct node *head = make(make(make(NULL)));
    head->next = NULL; // loses #1 #2
    forget();
    malloc(1); // loses #5
    struct node *ring = make(NULL);
    ring->next = make(ring);
    ring = ring->next;
    ring = NULL; // loses #6 #7
    struct node *owner = make(make(NULL));
    free(owner); // loses #8
    struct node **table = calloc(1, sizeof *table);
    table[0] = make(NULL);
    table = realloc(table, 4096);
    free(table[0]);
    free(table);
    kept = head;
    return 0;
}
