// A first-fit allocator on sbrk serves the program and the library alike.
#define _GNU_SOURCE
#include <errno.h>
#include <search.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

typedef struct header {
    size_t size;
    struct header *next;
} header;

static header *free_blocks;
static char *lowest;
static volatile long live;

void *malloc(size_t size) {
    size = (size + 15) & ~(size_t)15;
    live++;
    for (header **link = &free_blocks; *link; link = &(*link)->next) {
        header *block = *link;
        if (block->size >= size) return *link = block->next, block + 1;
    }
    header *block = sbrk(sizeof *block + size);
    if (!lowest) lowest = (char *)block;
    block->size = size;
    return block + 1;
}

void free(void *memory) {
    if (!memory) return;
    header *block = (header *)memory - 1;
    memset(memory, 0xdd, block->size);
    block->next = free_blocks, free_blocks = block, live--;
}

void *calloc(size_t count, size_t size) {
    void *volatile block = malloc(count * size); // or the optimiser would make a call of calloc of this
    return memset(block, 0, count * size);
}

void *realloc(void *old, size_t size) {
    void *grown = malloc(size);
    size_t had = old ? ((header *)old)[-1].size : 0;
    if (old) memcpy(grown, old, had < size ? had : size);
    free(old);
    return grown;
}

static void show(const char *label, char *text) {
    printf("%s: %s, %s\n", label, text, lowest <= text && text < (char *)sbrk(0) ? "ours" : "not ours");
    free(text);
}

int main(void) {
    puts("start"); // natively this allocates the buffer of stdout
    long before = live;
    char *text = NULL;
    size_t size = 0;
    show("strdup", strdup("one"));
    show("strndup", strndup("twofold", 3));
    asprintf(&text, "%d", 3), show("asprintf", text);
    sscanf("four", "%ms", &text), show("scanf", text);
    show("realpath", realpath("/", NULL));
    FILE *stream = open_memstream(&text, &size);
    fputs("five", stream), fclose(stream), show("open_memstream", text);
    stream = fmemopen("six", 3, "r"), text = NULL;
    getline(&text, &size, stream), fclose(stream), show("getline", text);
    void *root = NULL;
    tsearch("key", &root, (int (*)(const void *, const void *))strcmp);
    tdelete("key", &root, (int (*)(const void *, const void *))strcmp);
    printf("all freed: %d\n", live == before);

    char *top = sbrk(0);
    printf("brk: %d", brk(top + 10000));
    top[9999] = 1;
    printf(" %d", (char *)sbrk(-10000) == top + 10000);
    printf(" %d\n", sbrk(0) == top);
    printf("too much: %d", sbrk(INTPTR_MAX / 2) == (void *)-1);
    printf(" %d\n", errno == ENOMEM);
}
