#include <stdio.h>
int main(void) {
    for (const char *c = "héllo →\n"; *c; c++) putchar(*c);
    for (int i = 0; i < 400; i++) putchar('0' + i % 10);
    printf("\n\033[1;31mred\033[0m plain\n");
    for (const char *c = "\033[32mgreen\033[m\n"; *c; c++) putchar(*c);
    printf("10%%");
    printf("\r99%%\n");
    printf("too long\r\033[Kab\bc\n");
    return 0;
}
