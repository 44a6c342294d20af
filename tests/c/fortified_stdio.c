// The stdio calls that _FORTIFY_SOURCE puts in place of the plain ones when optimising.
#define _GNU_SOURCE
#undef _FORTIFY_SOURCE
#define _FORTIFY_SOURCE 2
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static void every_way(const char *format, ...) {
    char text[32], *allocated;
    va_list args;
    va_start(args, format), vprintf(format, args), va_end(args);
    va_start(args, format), vfprintf(stdout, format, args), va_end(args);
    va_start(args, format), vsprintf(text, format, args), va_end(args);
    fputs(text, stdout);
    va_start(args, format), vsnprintf(text, 4, format, args), va_end(args);
    puts(text);
    va_start(args, format);
    if (vasprintf(&allocated, format, args) > 0) fputs(allocated, stdout), free(allocated);
    va_end(args);
}

int main(void) {
    char text[16];
    volatile int size = sizeof text;
    every_way("%2$s %1$.1Lf\n", 1.25L, "text");
    sprintf(text, "%d", size);
    printf("%s %d\n", text, snprintf(text + 8, size / 4, "%d", 123456));
    FILE *file = tmpfile();
    fprintf(file, "%s\n%s", text + 8, "rest");
    rewind(file);
    printf("%s", fgets(text, size, file));
    printf("%zu\n", fread(text, 2, size / 2, file));
    return fclose(file);
}
