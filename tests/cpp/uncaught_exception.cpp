// An exception that nothing catches unwinds nothing.
// exit: 134
#include <cstdio>
#include <stdexcept>

struct Noisy {
    ~Noisy() { std::puts("unwound"); }
};

int main() {
    Noisy noisy;
    std::puts("before");
    std::fflush(stdout);
    try {
        throw std::runtime_error("boom");
    } catch (int) {
    }
}
