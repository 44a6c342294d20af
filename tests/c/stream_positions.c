// Files by name: modes, appending, mixed reading and writing, reopening, renaming and errors.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void show(const char *label, const char *path) {
    char text[64] = "";
    FILE *file = fopen(path, "rb");
    size_t size = fread(text, 1, sizeof text - 1, file);
    printf("%s: %zu '%s' eof %d\n", label, size, text, feof(file));
    fclose(file);
}

static void refused(const char *label, FILE *file) { printf("%s: %d %s\n", label, file == NULL, strerror(errno)); }

int main(void) {
    char path[] = "positions-XXXXXX", other[32];
    close(mkstemp(path));
    snprintf(other, sizeof other, "%s.new", path);

    FILE *file = fopen(path, "w");
    fputs("0123456789", file);
    show("still buffered", path);
    int c = fgetc(file);
    printf("read from output %d, error %d, %s\n", c, ferror(file), strerror(errno));
    fclose(file);

    file = fopen(path, "a");
    printf("append starts at %ld\n", ftell(file));
    rewind(file);
    fputs("ab", file);
    printf("append goes on to %ld\n", ftell(file));
    fclose(file);

    file = fopen(path, "a+");
    printf("a+ reads %c\n", fgetc(file));
    fseek(file, 0, SEEK_CUR);
    fputc('c', file);
    fclose(file);

    file = fopen(path, "r+");
    fgetc(file);
    fflush(file);
    printf("flushed input is at %ld\n", (long)lseek(fileno(file), 0, SEEK_CUR));
    fputs("XY", file);
    fflush(file);
    printf("then %c", fgetc(file));
    ungetc('2', file);
    ungetc('1', file);
    printf(" at %ld", ftell(file));
    for (int i = 0; i < 3; i++) printf(" %c", fgetc(file));
    ungetc('?', file);
    fseeko(file, -2, SEEK_END);
    printf(", seeking drops push-back: %c\n", fgetc(file));
    fclose(file);
    show("patched", path);

    file = fopen(path, "r");
    c = fputc('x', file);
    printf("write to input %d, error %d\n", c, ferror_unlocked(file));
    int count = 0;
    while (getc_unlocked(file) != EOF) count++;
    printf("%d bytes, eof %d", count, feof_unlocked(file));
    ungetc('z', file);
    printf(", after ungetc %d\n", feof_unlocked(file));
    int descriptor = fileno(file);
    file = freopen(path, "w", file);
    printf("same descriptor %d\n", fileno(file) == descriptor);
    putc_unlocked('!', file);
    fclose(file);

    refused("exclusive", fopen(path, "wx"));
    refused("bad mode", fopen(path, "q"));
    refused("directory", fopen(".", "w"));
    printf("rename %d\n", rename(path, other));
    refused("old name", fopen(path, "r"));

    fclose(stdin);
    if (freopen(other, "r", stdin)) printf("stdin is %d and holds %c\n", fileno(stdin), getchar());
    printf("remove %d", remove(other));
    printf(" %d\n", remove(other));
    return 0;
}
