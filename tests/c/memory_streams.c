// Streams on memory, and the functions that allocate what they read or print.
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void fixed(void) {
    char text[] = "12 apples\nand pears", word[16];
    FILE *file = fmemopen(text, strlen(text), "r");
    int count = 0, matched = fscanf(file, "%d %15s", &count, word);
    printf("%d: %d %s at %ld\n", matched, count, word, ftell(file));
    printf("past the end %d, descriptor %d\n", fseek(file, 99, SEEK_SET), fileno(file));
    fclose(file);

    char small[8] = "#######";
    file = fmemopen(small, sizeof small, "w");
    fputs("abc", file);
    fclose(file);
    printf("'%s' then '%s'\n", small, small + 4);
    file = fmemopen(small, sizeof small, "a");
    fputs("defghijkl", file);
    int flushed = fflush(file);
    printf("full %d '%.8s'\n", flushed, small);
    fclose(file);

    file = fmemopen(NULL, 32, "w+");
    fprintf(file, "%05.1f", 2.25);
    rewind(file);
    puts(fgets(word, sizeof word, file));
    fclose(file);
}

static void growing(void) {
    char *text;
    size_t size;
    FILE *file = open_memstream(&text, &size);
    fflush(file);
    printf("empty %zu '%s'\n", size, text);
    for (int i = 0; i < 5000; i++) fprintf(file, "%d,", i);
    fflush(file);
    printf("%zu %zu ...%s\n", size, strlen(text), text + size - 10);
    fseek(file, 2, SEEK_SET);
    fputs("one", file);
    fclose(file);
    printf("%zu '%s'\n", size, text);
    free(text);
}

static void allocating(void) {
    char *word, *letters, *text;
    int matched = sscanf("  hello abc123", "%ms %m[a-z]", &word, &letters);
    int length = asprintf(&text, "%s%20000s", word, letters);
    printf("%d %d %.6s|%s\n", matched, length, text, text + length - 4);

    FILE *file = fmemopen(text, length, "r");
    char *line = NULL;
    size_t capacity = 0;
    for (ssize_t got; (got = getdelim(&line, &capacity, 'l', file)) > 0;) printf("piece of %zd, fits %d\n", got, capacity > (size_t)got);
    fclose(file);
    free(line), free(text), free(word), free(letters);

    length = asprintf(&text, "%s", "");
    printf("nothing %d '%s'\n", length, text);
    free(text);
}

int main(void) {
    fixed();
    growing();
    allocating();
    return 0;
}
