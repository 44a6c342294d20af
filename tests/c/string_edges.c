// String functions read no further than they must, and the GNU extras behave as glibc's do.
#define _GNU_SOURCE
#include <errno.h>
#include <libgen.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Calls a function where the compiler cannot replace it.
#define CALL(function) ((__typeof__(function) *volatile){function})

int __xpg_strerror_r(int, char *, size_t);

static long offset(const char *base, const void *found) { return found ? (const char *)found - base : -1; }

static void unterminated(void) {
    char *bytes = memcpy(malloc(5), "hello", 5), out[8] = "";
    printf("%d %d %d\n", CALL(strncmp)(bytes, "hello!", 5), CALL(strncmp)(bytes, "help", 99), CALL(strncasecmp)(bytes, "HELLO", 5));
    printf("%ld %ld\n", offset(bytes, CALL(memchr)(bytes, 'o', 99)), offset(bytes, CALL(memccpy)(out, bytes, 'z', 5)));
    printf("%zu %s\n", CALL(strnlen)(bytes, 5), CALL(strncat)(out, bytes, 2));
    char *copy = CALL(strndup)(bytes, 5);
    printf("%s %d %d\n", copy, CALL(memcmp)(bytes, "he\xfflo", 5), CALL(memcmp)(bytes + 5, copy, 0));
    CALL(memcpy)(bytes + 5, copy, 0);
    free(copy);
    free(bytes);
}

static void long_searches(void) {
    char *text = calloc(3000, 1);
    long sum = 0;
    for (int at = 0; at < 2990; at++) {
        memset(text, 'a', 2999);
        memcpy(text + at, "aaBc", 4);
        sum += offset(text, strstr(text, "aaBc")) + offset(text, strcasestr(text, "AAbC")) + offset(text, strchr(text, 'c'));
        text[at + 3] = 0;
        sum += offset(text, strstr(text, "Bc")) + offset(text, strchrnul(text, 'c')) + offset(text, rawmemchr(text, 0));
    }
    printf("searches %ld\n", sum);
    free(text);
}

static void versions(void) {
    char words[341][5] = {""};
    int count = 1;
    for (int i = 0; count < 341; i++)
        for (const char *c = "01.9"; *c; c++) strncat(strcpy(words[count++], words[i]), c, 1);
    unsigned hash = 0;
    for (int i = 0; i < count; i++)
        for (int j = 0; j < count; j++) {
            int order = strverscmp(words[i], words[j]);
            hash = hash * 31 + (order > 0) - (order < 0);
        }
    printf("versions %u\n", hash);
}

static void paths(void) {
    const char *paths[] = {"", "/", "//", "///", "a", "a/", "/a", "//a", "///a", "/a/b//", "a//b", "../x.c", "//a/"};
    for (int i = 0; i < 13; i++) {
        char first[16], second[16];
        printf("'%s': '%s' '%s'\n", paths[i], dirname(strcpy(first, paths[i])), basename(strcpy(second, paths[i])));
    }
}

static void messages(void) {
    char text[16];
    puts(strerror(EWOULDBLOCK));
    puts(strerror(-3));
    puts(strerror_r(ENOENT, text, sizeof text));
    puts(strerror_r(4000, text, sizeof text));
    int result = __xpg_strerror_r(ENOENT, text, sizeof text);
    printf("%d %s\n", result, text);
    const int signals[] = {0, SIGINT, SIGSEGV, SIGSYS, SIGRTMIN + 2, 99};
    for (int i = 0; i < 6; i++) puts(strsignal(signals[i]));
}

int main(void) {
    unterminated();
    long_searches();
    versions();
    paths();
    messages();
    char text[12];
    printf("%ld ", offset(text, CALL(stpncpy)(text, "ab", sizeof text)));
    printf("%ld ", offset(text, CALL(mempcpy)(text, "wxyz", 4)));
    swab("abcde", text + 4, 5);
    explicit_bzero(text + 7, 1);
    printf("%s %zu %d %d %d\n", text, strxfrm(NULL, text, 0), CALL(ffs)(0), CALL(ffs)(48), CALL(ffsll)(1LL << 63));
    return 0;
}
