// The text from what() is kept past its handler, and the next exception's message takes its place.
#include <cstdio>
#include <stdexcept>

int main() {
    const char *reason = nullptr;
    try {
        throw std::runtime_error("the disk is full");
    } catch (const std::exception &failure) {
        reason = failure.what();
    }
    try {
        throw std::runtime_error("the door is ajar");
    } catch (const std::exception &failure) {
#ifdef FIXED
        reason = failure.what();
#endif
        std::puts(reason); // fault: use-after-free
    }
}
