// wchar.h and wctype.h, and conversions between the widths in the C and UTF-8 locales.
#define _GNU_SOURCE
#include <ctype.h>
#include <errno.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <wchar.h>
#include <wctype.h>

static long offset(const wchar_t *base, const wchar_t *found) { return found ? found - base : -1; }

static void strings(void) {
    wchar_t *text = wcsdup(L"one, two\u4e2d three"), copy[20], *rest;
    printf("%zu %zu %zu %zu\n", wcslen(text), wcsnlen(text, 3), wcsspn(text, L"eno"), wcscspn(text, L"\u4e2d"));
    printf("%ld %ld %ld %ld %ld %ld\n", offset(text, wcschr(text, 't')), offset(text, wcsrchr(text, 't')), offset(text, wcschr(text, 'z')),
           offset(text, wcsstr(text, L"o\u4e2d")), offset(text, wcspbrk(text, L" ,")), offset(text, wmemchr(text, 'w', 7)));
    printf("%d %d %d %d\n", wcscmp(text, L"one") > 0, wcsncmp(text, L"one", 3), wcsncasecmp(text, L"ONE!", 3), wmemcmp(text, L"onz", 3) < 0);
    wmemset(copy, '#', 20);
    wcsncat(wcscat(wcsncpy(copy, L"ab", 4), L"cd"), text, 2);
    wmemmove(copy + 1, copy, 7);
    printf("%ls\n", copy);
    for (wchar_t *word = wcstok(text, L", \u4e2d", &rest); word; word = wcstok(NULL, L", \u4e2d", &rest)) printf("<%ls>", word);
    free(text);
    long whole = wcstol(L"                                    -0x1f\u0131", &rest, 0);
    printf("\n%ld %x %g %llu\n", whole, (unsigned)*rest, wcstod(L"2.5e3x", NULL), wcstoull(L"777", NULL, 8));
    size_t length = wcsftime(copy, 20, L"%F\u4e2d%b", &(struct tm){.tm_year = 99, .tm_mday = 2});
    printf("%zu %x %ls\n", length, (unsigned)copy[10], copy + 11);
}

static void conversions(void) {
    const char *text = "a\xc3\xa9\xe4\xb8\xad\xf0\x9f\x98\x80";
    wchar_t wide[8] = {0};
    mbstate_t state = {0};
    printf("max %zu, count %zd, bytewise", MB_CUR_MAX, mbstowcs(NULL, text, 0));
    for (const char *at = text; *at; at++) {
        size_t taken = mbrtowc(wide, at, 1, &state);
        printf(" %zd/%x/%d", taken, (unsigned)wide[0], mbsinit(&state) != 0);
    }
    errno = 0;
    int invalid = mblen("\xc3(", 2);
    printf("\n%d %d %d %d\n", invalid, errno == EILSEQ, mblen("", 1), mblen(NULL, 0));
    const char *rest = text;
    size_t count = mbsrtowcs(wide, &rest, 3, &state);
    printf("decoded %zd, rest at %td\n", count, rest - text);
    char narrow[16];
    const wchar_t *source = L"a\u00e9\u4e2d", *next = source;
    count = wcsrtombs(narrow, &next, 5, &state);
    printf("encoded %zd, rest at %td, %zd %d\n", count, next - source, wcstombs(NULL, source, 0), wctomb(narrow, 0xd800));
    printf("%x %d\n", btowc(0xe9), wctob('x'));
}

static void classes(void) {
    const char *names[] = {"upper", "lower", "alpha", "digit", "xdigit", "space", "print", "graph", "blank", "cntrl", "punct", "alnum"};
    for (const wchar_t *c = L"A7\t\x85\xa0\xad\xb5\xc9\xd7\xdf\x1c5\x301\x378\x660\x2003\x2028\x20ac\x4e2d\x1f600"; *c; c++) {
        printf("%x: %x %x width %d", (unsigned)*c, towupper(*c), towctrans(*c, wctrans("tolower")), wcwidth(*c));
        for (int i = 0; i < 12; i++)
            if (iswctype(*c, wctype(names[i]))) printf(" %s", names[i]);
        printf(" %d\n", iswalpha(*c) != 0);
    }
}

int main(void) {
    strings();
    conversions();
    printf("%d %d\n", iswalpha(0xe9), setlocale(LC_ALL, "no_SUCH") == NULL);
    puts(setlocale(LC_CTYPE, "C.UTF-8"));
    conversions();
    classes();
    char *saved = strdup(setlocale(LC_ALL, NULL));
    puts(saved);
    puts(setlocale(LC_ALL, "POSIX"));
    setlocale(LC_ALL, saved);
    free(saved);
    struct lconv *conventions = localeconv();
    printf("%zu '%s' '%s' %d\n", MB_CUR_MAX, conventions->decimal_point, conventions->negative_sign, conventions->frac_digits);

    locale_t plain = newlocale(LC_ALL_MASK, "C", NULL), before = uselocale(plain);
    printf("%zu %d %g %d\n", MB_CUR_MAX, before == LC_GLOBAL_LOCALE, strtod_l("1.5", NULL, plain), isalpha_l('a', plain) != 0);
    uselocale(before);
    freelocale(plain);
    return 0;
}
