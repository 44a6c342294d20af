// A library function that runs into a protected page goes on once a handler has opened that page.
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <wchar.h>

enum { PAGE = 4096, BOTH = PROT_READ | PROT_WRITE };

static char *second;

static void open_page(int number) { mprotect(second, PAGE, BOTH); }

int main(void) {
    second = (char *)mmap(NULL, 2 * PAGE, BOTH, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0) + PAGE;
    signal(SIGSEGV, open_page);

    wchar_t *wide = (wchar_t *)second - 2;
    wcscpy(wide, L"abcd");
    mprotect(second, PAGE, PROT_NONE);
    printf("%zu\n", wcslen(wide));

    char *narrow = second - 2;
    strcpy(narrow, "ababac");
    mprotect(second, PAGE, PROT_NONE);
    printf("%zu\n", strspn(narrow, "ab"));
    return 0;
}
