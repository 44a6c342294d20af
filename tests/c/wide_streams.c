// Wide input and output, and the orientation of a stream.
#include <stdio.h>
#include <wchar.h>

int main(void) {
    wprintf(L"unoriented %d\n", fwide(stdout, 0));
    wprintf(L"wide %d, so printf gives %d\n", fwide(stdout, -1) > 0, printf("lost %d", 1));
    wprintf(L"[%5ls][%-5s][%.2ls][%lc%c][%6.2f]\n", L"ab", "cd", L"efg", L'h', 'i', 2.5);
    fputws(L"fputws", stdout);
    putwchar(L'\n');

    wchar_t text[8], word[8], line[32];
    int length = swprintf(text, 8, L"%d-%ls", 123, L"abc");
    wprintf(L"%d %ls", length, text);
    wprintf(L", too long %d\n", swprintf(text, 8, L"%d-%ls", 1234, L"abc"));

    int number = 0, used = 0, matched = swscanf(L"42 wide rest", L"%d %7ls%n", &number, word, &used);
    wprintf(L"%d: %d %ls %d\n", matched, number, word, used);
    matched = wscanf(L"%d %3ls", &number, word);
    wint_t next = getwchar();
    wprintf(L"%d: %d %ls then %lc\n", matched, number, word, next);
    ungetwc(next, stdin);
    while (fgetws(line, 32, stdin)) wprintf(L"> %ls", line);
    wprintf(L"end %d\n", getwchar() == WEOF);
    return 0;
}
