#include <stdlib.h>

struct node { struct node *left, *right; };

static struct node *grow(int depth) {
    if (depth == 0)
        return NULL;
    struct node *node = malloc(sizeof *node);
    node->left = grow(depth - 1);
    node->right = grow(depth - 1);
    return node;
}

int main(void) {
    int depth = 5;
    struct node *root = grow(depth);
    exit(root == NULL);
}
