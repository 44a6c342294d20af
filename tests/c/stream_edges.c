// The corners of streams: failures and their errno, modes, reopening, and glibc's extensions.
#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <stdio_ext.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define SHOW(call) (errno = 0, show(#call, (long)(call)))

static char path[] = "edges-XXXXXX", text[10000];
static const char *volatile nothing = "";

static void show(const char *call, long result) { printf("%s = %ld%s%s\n", call, result, errno ? ", " : "", errno ? strerror(errno) : ""); }

static FILE *holding(const char *content, const char *mode) {
    FILE *file = fopen(path, "w");
    fputs(content, file);
    fclose(file);
    return fopen(path, mode);
}

static void wrong_direction(void) {
    FILE *file = holding("", "w");
    SHOW(fscanf(file, " "));
    SHOW(ferror(file));
    fclose(file);

    file = holding("line\n", "r");
    SHOW(fprintf(file, nothing, 0));
    char *line = NULL;
    size_t capacity = 0;
    SHOW(getline(&line, &capacity, file));
    clearerr(file);
    SHOW(getline(&line, &capacity, file));
    free(line);
    fclose(file);
    SHOW(dprintf(99, nothing, 0));
}

static void closed_pipe(void) {
    int ends[2];
    if (pipe(ends)) return;
    close(ends[0]);
    signal(SIGPIPE, SIG_IGN);
    FILE *file = fdopen(ends[1], "w");
    SHOW(fputc('a', file));
    SHOW(fflush(file));
    SHOW(ferror(file));
    SHOW(fwrite(text, 1, 100, file));
    SHOW(fwrite(text, 1, sizeof text, file));
    SHOW(fprintf(file, "%5000d", 1));
    SHOW(fputc('a', file));
    SHOW(fclose(file));
}

static void reopening(void) {
    FILE *file = holding("abc", "re");
    SHOW(fcntl(fileno(file), F_GETFD));
    fgetc(file);
    file = freopen(NULL, "rb", file);
    SHOW(fgetc(file));
    file = freopen(NULL, "w", file);
    fputs("x", file);
    file = freopen(NULL, "a", file);
    fputs("y", file);
    file = freopen(NULL, "r", file);
    puts(fgets(text, 9, file));
    fclose(file);

    file = fdopen(open(path, O_WRONLY | O_APPEND), "a");
    SHOW(ftell(file));
    fclose(file);

    file = holding("abc", "r");
    fgetc(file);
    setvbuf(file, NULL, _IONBF, 0);
    SHOW(lseek(fileno(file), 0, SEEK_CUR));
    fclose(file);
}

static void extensions(void) {
    FILE *file = holding("", "w+");
    SHOW(__freadable(file) && __fwritable(file) && !__freading(file) && !__fwriting(file));
    SHOW(putw(-123456, file));
    SHOW(__fpending(file));
    SHOW(__fwriting(file) != 0);
    rewind(file);
    SHOW(getw(file));
    SHOW(getw(file));
    SHOW(__freading(file) != 0);
    SHOW(__fsetlocking(file, FSETLOCKING_BYCALLER));
    SHOW(__fsetlocking(file, FSETLOCKING_QUERY));
    fclose(file);

    file = holding("", "w");
    setvbuf(file, text, _IOLBF, 512);
    fputs("no newline", file);
    SHOW(__fbufsize(file));
    SHOW(__flbf(file) != 0);
    _flushlbf();
    SHOW(__fpending(file));
    fclose(file);
    SHOW(tmpnam_r(NULL));
}

static void numbers(void) {
    SHOW(strfromd(text, 5, "%.3f", 12.3456));
    SHOW(strfromf(text + 5, 20, "%A", 0.5f));
    SHOW(strfroml(text + 25, 40, "%.20g", 0.1L));
    printf("%s %s %s\n", text, text + 5, text + 25);
    volatile int lowest = INT_MIN;
    SHOW(snprintf(text, 9, "%*d", lowest, 1));
}

int main(void) {
    close(mkstemp(path));
    wrong_direction();
    closed_pipe();
    reopening();
    extensions();
    numbers();
    SHOW(fmemopen(NULL, SIZE_MAX / 2, "w+"));
    remove(path);
    return fcloseall();
}
