// qsort is stable and compares what glibc's does, and survives a longjmp; search.h finds what was entered.
#define _GNU_SOURCE
#include <search.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static jmp_buf escape;

static int by_tens(const void *a, const void *b, void *hash) {
    int x = *(const int *)a, y = *(const int *)b;
    *(unsigned *)hash = *(unsigned *)hash * 31 + x * 100 + y;
    return x / 10 - y / 10;
}

static int give_up(const void *a, const void *b) { longjmp(escape, 1); }
static int by_value(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

static void visit(const void *node, VISIT which, int depth) {
    if (depth > 20) puts("unbalanced");
    if ((which == postorder || which == leaf) && **(int *const *)node % 97 == 0) printf("%d ", **(int *const *)node);
}

static void trees(void) {
    void *root = NULL;
    for (int i = 0; i < 2000; i++) {
        int *key = malloc(sizeof *key);
        *key = i < 1000 ? i : i * 37 % 1500;
        if (*(int **)tsearch(key, &root, by_value) != key) free(key);
    }
    for (int i = 0; i < 1500; i++) {
        int key = i * 611 % 1500, **node = tfind(&key, &root, by_value), *found = node ? *node : NULL;
        if (key % 3 == 0 && tdelete(&key, &root, by_value)) free(found);
    }
    twalk(root, visit);
    putchar('\n');
    tdestroy(root, free);
}

static void tables(void) {
    char *words[] = {"a", "b", "a", "c", "d", "e", "f"};
    hcreate(4);
    for (long i = 0; i < 7; i++) {
        ENTRY *entry = hsearch((ENTRY){words[i], (void *)i}, ENTER);
        printf("%ld ", entry ? (long)entry->data : -1);
    }
    printf("%d %s\n", hsearch((ENTRY){"z"}, FIND) == NULL, hsearch((ENTRY){"c"}, FIND)->key);
    hdestroy();

    int list[3];
    size_t count = 0;
    for (int i = 0; i < 9; i++) lsearch(&(int){i * i % 4}, list, &count, sizeof *list, by_value);
    printf("%zu %d\n", count, lfind(&(int){2}, list, &count, sizeof *list, by_value) == NULL);
}

int main(void) {
    static int numbers[37];
    for (int i = 0; i < 37; i++) numbers[i] = i * 53 % 71;
    if (!setjmp(escape)) qsort(numbers, 37, sizeof *numbers, give_up);
    unsigned hash = 0;
    qsort_r(numbers, 37, sizeof *numbers, by_tens, &hash);
    for (int i = 0; i < 37; i++) printf("%d ", numbers[i]);
    printf("comparisons %u\n", hash);
    char names[][6] = {"pear", "fig", "apple"};
    qsort(names, 3, sizeof *names, (int (*)(const void *, const void *))strcmp);
    printf("%s %s %s\n", names[0], names[1], names[2]);
    trees();
    tables();
    return 0;
}
