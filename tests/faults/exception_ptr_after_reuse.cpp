// An exception_ptr is copied as bytes, so it holds no reference. Another exception then takes its object's place.
#include <cstdio>
#include <cstring>
#include <exception>

int main() {
    std::exception_ptr first = std::make_exception_ptr(1), copy;
#ifdef FIXED
    copy = first;
#else
    std::memcpy(static_cast<void *>(&copy), &first, sizeof copy);
#endif
    first = nullptr;
    std::exception_ptr second = std::make_exception_ptr(2);
    try {
        std::rethrow_exception(copy); // fault: use-after-free
    } catch (int number) {
        std::printf("%d\n", number);
    }
}
