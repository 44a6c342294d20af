// Wide formats and streams outside ASCII: widths count characters, and bad bytes are errors.
#define _GNU_SOURCE
#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>
#include <wchar.h>

#define SHOW(call) (errno = 0, show(#call, (int)(call)))

static wchar_t wide[16], other[16];
static char narrow[16];

static void show(const char *call, int result) { printf("%s = %d%s\n", call, result, errno == EILSEQ ? ", EILSEQ" : ""); }

static FILE *holding(const char *bytes) {
    FILE *file = tmpfile();
    if (pwrite(fileno(file), bytes, strlen(bytes), 0) < 0) abort();
    return file;
}

static void in_the_c_locale(void) {
    SHOW(swprintf(wide, 16, L"\xd800%lc%ls", 0x110000, L"\xdc00"));
    SHOW(swscanf(wide, L"%ls", other));
    printf("%x %x %x\n", other[0], other[1], other[2]);
    SHOW(swscanf(L"é", L"%s", narrow));
    SHOW(sscanf("é", "%ls", wide));
}

static void scanning(void) {
    int number = 0;
    SHOW(swscanf(L"бвгz", L"%l[а-в]%l[^z]", wide, other));
    printf("%ls %ls\n", wide, other);
    SHOW(swscanf(L"éèa", L"%2s%n", narrow, &number));
    printf("%s %d\n", narrow, number);
    SHOW(swscanf(L"\u200312\u2003a\u00a0b\u2003c", L"%d%ls", &number, wide));
    printf("%d %zu\n", number, wcslen(wide));
    SHOW(swscanf(L"\u0131", L"%d", &number));
    SHOW(wcstol(L"\u200312", NULL, 10));

    FILE *file = holding("éèa€ x");
    memset(narrow, 0, sizeof narrow);
    SHOW(fwscanf(file, L"%l[é]è%2c", wide, narrow));
    printf("%ls %s at %ld\n", wide, narrow, ftell(file));
    SHOW(fscanf(file, "%s", narrow));
    fclose(file);
}

static void bad_bytes(void) {
    FILE *file = holding("a\xffz\n");
    SHOW(fgetws(wide, 16, file) != NULL);
    SHOW(fgetwc(file));
    fclose(file);

    file = holding("\xc3");
    SHOW(fgetwc(file));
    SHOW(ferror(file));
    fclose(file);
}

static void growing(void) {
    wchar_t *text;
    size_t size;
    FILE *file = open_wmemstream(&text, &size);
    SHOW(fwide(file, 0));
    fflush(file);
    printf("%zu '%ls'\n", size, text);
    SHOW(fwprintf(file, L"é%5000d€", 1));
    SHOW(ftell(file));
    fseek(file, 2, SEEK_SET);
    fputws(L"€€", file);
    fclose(file);
    printf("%zu '%ls'\n", size, text);
    free(text);
}

int main(void) {
    in_the_c_locale();
    setlocale(LC_ALL, "C.UTF-8");
    scanning();
    bad_bytes();
    growing();
    FILE *file = tmpfile();
    fputws(L"", file);
    SHOW(fwide(file, 0));
    return fclose(file);
}
