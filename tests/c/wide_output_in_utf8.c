// After setlocale chooses UTF-8, printf encodes wide strings in it.
#include <locale.h>
#include <stdio.h>

int main(void) {
    setlocale(LC_ALL, "C.UTF-8");
    printf("%ls %lc\n", L"größe", L'€');
}
