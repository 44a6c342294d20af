// A program finds a new pointer equal to one that it has, and so keeps the old.
#include <stdatomic.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>

struct stack { int *slots, *top; };
static int *current;

static void grow(struct stack *s, int capacity) {
    int *old = s->slots;
    s->slots = realloc(old, capacity * sizeof *old);
    if (s->slots != old)
        s->top = s->slots + (s->top - old);
}

__attribute__((noinline)) static void choose(int *p) {
    if (current != p)
        current = p;
}

static struct { ptrdiff_t offset; } anchor;

static void follow_offset_into_resized_block(void) {
    char *block = calloc(20, 1);
    anchor.offset = block - (char *)&anchor;
    char *resized = realloc(block, 24);
    if (resized != block)
        anchor.offset = resized - (char *)&anchor;
    printf("%d\n", *((char *)&anchor + anchor.offset));
    free(resized);
}

int main(void) {
    struct stack s = {malloc(sizeof(int))};
    s.top = s.slots;
    for (int i = 1; i < 100; i++) {
        *s.top++ = i;
        grow(&s, i + 1);
    }
    printf("%d\n", s.top[-1]);
    free(s.slots);

    for (int i = 0; i < 3; i++) {
        int *p = calloc(1, sizeof *p);
        choose(p);
        *current += i;
        printf("%d\n", *p);
        free(p);
    }

    int *_Atomic head = malloc(sizeof(int));
    int *seen = head;
    free(seen);
    head = calloc(1, sizeof(int));
    while (!atomic_compare_exchange_strong(&head, &seen, NULL)) {}
    printf("%d\n", *seen);
    free(seen);

    follow_offset_into_resized_block();
}
