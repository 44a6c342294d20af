// The parts of libc++'s string that are compiled: growth, edits that overlap, and conversions.
// only: libc++
// macos: yes
#include <cassert>
#include <cerrno>
#include <cstdio>
#include <stdexcept>
#include <string>
#include <vector>

#if defined(__APPLE__) && defined(__aarch64__)
constexpr size_t granule = 1; // the alternate layout
#else
constexpr size_t granule = 2;
#endif

#define ATTEMPT(expression)                                                                                            \
    try {                                                                                                              \
        (void)(expression);                                                                                            \
        printf("%s: done\n", #expression);                                                                             \
    } catch (const std::out_of_range &e) {                                                                             \
        printf("%s: out_of_range: %s\n", #expression, e.what());                                                       \
    } catch (const std::length_error &e) {                                                                             \
        printf("%s: length_error: %s\n", #expression, e.what());                                                       \
    } catch (const std::invalid_argument &e) {                                                                         \
        printf("%s: invalid_argument: %s\n", #expression, e.what());                                                   \
    }

static void capacities() {
    assert(std::string(23, 'x').capacity() == 23 + granule);
    assert(std::wstring(5, L'x').capacity() == 5 + granule);
    for (size_t length : {0, 22, 24, 31, 32, 100})
        printf("%zu:%zu ", length, std::string(length, 'x').capacity());
    std::string s;
    for (size_t last = 0; s.size() < 1000; s.push_back('x'))
        if (s.capacity() != last)
            printf("%zu ", last = s.capacity());
    s.reserve(s.capacity() + 1);
    printf("reserved %zu", s.capacity());
    s.resize(40);
    s.shrink_to_fit();
    printf(" shrunk %zu", s.capacity());
    std::vector<char> more(30, 'y');
    s.insert(s.begin() + 1, more.begin(), more.end());
    printf(" inserted %zu %s\n", s.capacity(), s.c_str());
    std::wstring w;
    for (size_t last = 0; w.size() < 100; w += L"ab")
        if (w.capacity() != last)
            printf("%zu ", last = w.capacity());
    printf("%zu %zu %zu\n", ("a literal and " + s).capacity(), std::to_string(1e30).capacity(),
           std::to_wstring(1e40).capacity());
}

// Every way to replace a part of a string with another part of it gives what a copy would give.
template <class String> static void overlaps(const String &start) {
    size_t size = start.size();
    for (size_t at = 0; at <= size; at += 3)
        for (size_t removed = 0; at + removed <= size; removed += 4)
            for (size_t from = 0; from <= size; from += 5)
                for (size_t count = 0; from + count <= size; count += 6) {
                    String s = start;
                    s.replace(at, removed, s.data() + from, count);
                    assert(s == start.substr(0, at) + start.substr(from, count) + start.substr(at + removed));
                }
}

static void limits() {
    std::string s = "abc";
    ATTEMPT(s.at(3));
    ATTEMPT(s.substr(4));
    ATTEMPT(s.insert(4, "x"));
    ATTEMPT(s.erase(4, 1));
    ATTEMPT(s.compare(0, 1, "a", s.npos));
    ATTEMPT(s.append(s.max_size(), 'x'));
    ATTEMPT(s.reserve(s.max_size() + 1));
    ATTEMPT(std::wstring(std::wstring().max_size() + 1, L'x'));
    try {
        s.reserve(s.max_size());
    } catch (const std::bad_alloc &e) {
        puts(e.what());
    }
    printf("%d %d %s\n", s.compare("abcdefg"), s.compare(0, 3, "a"), std::length_error(s + s).what());
}

static void conversions() {
    size_t used = 0;
    errno = EDOM;
    printf("%d", std::stoi("  -0x1fz", &used, 0));
    printf(" %zu %lu %lld", used, std::stoul("-1"), std::stoll(L"\t777", nullptr, 8));
    printf(" %g %g %Lg\n", std::stof("1.5e3x"), std::stod(L"0x1p-2"), std::stold("-inf"));
    ATTEMPT(std::stoi("2147483648"));
    ATTEMPT(std::stoull("18446744073709551616"));
    ATTEMPT(std::stol(L"x"));
    ATTEMPT(std::stof("1e39"));
    ATTEMPT(std::stod("1e-400"));
    ATTEMPT(std::stod(""));
    assert(errno == EDOM);
    puts((std::to_string(-5) + " " + std::to_string(~0u) + " " + std::to_string(~0ull) + " " + std::to_string(0.1f) +
          " " + std::to_string(-2.5L))
             .c_str());
    printf("%ls %ls\n", std::to_wstring(-9223372036854775807L).c_str(), std::to_wstring(1e22).c_str());
}

int main() {
    capacities();
    overlaps(std::string("abcdefghijklmnopq"));
    overlaps(std::wstring(L"abcdefghijkl"));
    limits();
    conversions();
}
