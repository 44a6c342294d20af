// The room for a wide string is counted in characters, and allocated in bytes.
#include <stdlib.h>
#include <wchar.h>

int main(void) {
    size_t size = wcslen(L"wide") + 1;
#ifdef FIXED
    size *= sizeof(wchar_t);
#endif
    wchar_t *copy = malloc(size);
    wcscpy(copy, L"wide"); // fault: out-of-bounds
    free(copy);
    return 0;
}
