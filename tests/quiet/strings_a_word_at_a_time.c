// String functions read an aligned word across the end of the string, and of its object.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef uint64_t __attribute__((may_alias)) word;
typedef uint32_t __attribute__((may_alias)) half;

static int has_zero(word w) { return ((w - 0x0101010101010101) & ~w & 0x8080808080808080) != 0; }

static size_t length(const char *text) {
    const char *at = text;
    for (; (uintptr_t)at % 8 != 0; at++)
        if (*at == 0)
            return at - text;
    while (!has_zero(*(const word *)at))
        at += 8;
    while (*at)
        at++;
    return at - text;
}

// This looks for the mark first, so its branch depends on what follows the string, though its result does not.
static size_t until_mark(const char *text) {
    const char *at = text;
    for (;; at += 4) {
        half w = *(const half *)at, tops = ~w & 0x80808080;
        if (((w ^ 0x25252525) - 0x01010101) & tops)
            goto near_mark;
        if ((w - 0x01010101) & tops)
            return at - text + strlen(at);
    }
near_mark:
    return at - text + strcspn(at, "%");
}

int main(void) {
    const char *texts[] = {"", "ab", "a longer one", "50% of it"};
    for (int i = 0; i < 4; i++) {
        char *copy = strdup(texts[i]);
        printf("%zu %zu %zu\n", length(texts[i]), length(copy), until_mark(copy));
        free(copy);
    }
}
