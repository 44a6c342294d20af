// A tiny language runtime, with NaN-boxed values and a collector of its own. It forgets one root.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

#define OBJECT 0xfffc000000000000u
typedef uint64_t Value;
typedef struct Cell { struct Cell *older; int marked, number; } Cell;

static Cell *newest;
static Value roots[8];
static int rootCount;

static Cell *unbox(Value value) { return (Cell *)(uintptr_t)(value & ~OBJECT); }

static void collect(void) {
    for (int i = 0; i < rootCount; i++)
        unbox(roots[i])->marked = 1;
    for (Cell **link = &newest, *cell; (cell = *link);) {
        if (cell->marked) {
            cell->marked = 0;
            link = &cell->older;
        } else {
            *link = cell->older;
            free(cell);
        }
    }
}

static Value newNumber(int number) {
    collect();
    Cell *cell = malloc(sizeof *cell);
    *cell = (Cell){newest, 0, number};
    newest = cell;
    return OBJECT | (uintptr_t)cell;
}

int main(void) {
    Value left = newNumber(40); // missing: roots[rootCount++] = left;
    Value right = newNumber(2);
    printf("%d\n", unbox(left)->number + unbox(right)->number); // fault: use-after-free
}
