// With the library's assertions, a bad index aborts the program before any access is made.
// cflags: -D_GLIBCXX_ASSERTIONS -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG
// flags: --allow=field-bounds
// exit: 134
#include <cstdio>
#include <vector>

int main(int argc, char **) {
    std::vector<int> numbers{4};
    printf("%d\n", numbers[argc - 1]);
    fflush(stdout);
    return numbers[argc];
}
