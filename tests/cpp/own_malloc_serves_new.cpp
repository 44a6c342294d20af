// operator new, strings and exceptions go through a malloc that wraps the library's.
// macos: no
#include <cstdio>
#include <cstdlib>
#include <dlfcn.h>
#include <stdexcept>
#include <string>

static volatile long allocations, frees;

extern "C" void *malloc(size_t size) noexcept {
    static void *(*real)(size_t);
    if (!real) real = reinterpret_cast<void *(*)(size_t)>(dlsym(RTLD_NEXT, "malloc"));
    allocations = allocations + 1;
    return real(size);
}

extern "C" void __libc_free(void *);

extern "C" void free(void *block) noexcept {
    frees = frees + (block != nullptr);
    __libc_free(block);
}

template <class Work> void count(const char *label, Work work) {
    allocations = frees = 0;
    work();
    std::printf("%s: %ld %ld\n", label, allocations, frees);
}

int main() {
    std::puts("start");
    count("new", [] { int *volatile one = new int; delete one; });
    count("new[]", [] { int *volatile many = new int[4]; delete[] many; });
    count("string", [] { std::string text(100, 'x'); std::puts(text.c_str() + 98); });
    count("exception", [] { try { throw std::runtime_error("no"); } catch (const std::exception &) {} });
}
