#include <stdio.h>
int main(void) {
    int age, year;
    printf("Age? ");
    scanf("%d", &age);
    printf("Year? ");
    scanf("%d", &year);
    return 0;
}
