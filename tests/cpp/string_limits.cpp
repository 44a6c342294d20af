// What strings throw, how they grow, and what they do when memory runs out.
// cflags: -std=c++17
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <string_view>

static bool exhausted;

void *operator new(size_t size) {
    if (exhausted || size > 1 << 20) throw std::bad_alloc();
    return malloc(size);
}
void operator delete(void *block) noexcept { free(block); }
void operator delete(void *block, size_t) noexcept { free(block); }

#define ATTEMPT(statement)                                  \
    try {                                                   \
        statement;                                          \
        printf("%s: nothing\n", #statement);                \
    } catch (const std::exception &e) {                     \
        printf("%s: %s\n", #statement, e.what());           \
    }

int main() {
    std::string s = "abc", t = "de";
    std::wstring w = L"abc";
    const char *volatile null = nullptr;
    volatile size_t vast = std::string::npos;

    ATTEMPT((void)s.at(3));
    ATTEMPT((void)s.substr(3));
    ATTEMPT((void)s.substr(4));
    ATTEMPT((void)std::string(s, 4));
    ATTEMPT(s.insert(4, "x"));
    ATTEMPT(s.insert(4, 1, 'x'));
    ATTEMPT(s.insert(4, t, 3, 1));
    ATTEMPT((void)s.compare(4, 1, t, 3, 1));
    ATTEMPT(s.erase(4));
#ifdef __GLIBCXX__
    ATTEMPT((void)std::string(null));
    ATTEMPT((void)std::string(null, 1));
#endif
    ATTEMPT((void)std::string(null, 0));
    ATTEMPT((void)std::string(vast, 'x'));
    ATTEMPT(s.reserve(vast));
    ATTEMPT(s.resize(vast));
#ifdef __GLIBCXX__ // libc++'s sum of the lengths wraps around
    ATTEMPT(s.append("x", vast));
#endif
    ATTEMPT(s.assign("x", vast));
    ATTEMPT(w.reserve(w.max_size() + 1));
    ATTEMPT(w.reserve(w.max_size()));
    ATTEMPT(s.append(1 << 21, 'x'));
    printf("%s %ls\n", s.c_str(), w.c_str());

    for (size_t capacity = 0; t.size() < 200; t += 'x')
        if (t.capacity() != capacity) printf("%zu ", capacity = t.capacity());
    for (size_t capacity = 0; w.size() < 30; w += L'x')
        if (w.capacity() != capacity) printf("%zu ", capacity = w.capacity());

    exhausted = true;
    t.shrink_to_fit();
    exhausted = false;
    printf("\n%zu in %zu\n", t.size(), t.capacity());

    std::string_view view = t;
    s = std::string(view.substr(0, 4));
    s.append(view, 1, 2).insert(1, view.substr(0, 1));
    printf("%s %zu\n", s.c_str(), s.find(view.substr(1, 2), 3));
    printf("%d %d %d\n", s.compare("dd"), s.compare("a"), s.compare("\xff"));
    const size_t *volatile npos = &std::string::npos;
    printf("%zx\n", *npos);
}
