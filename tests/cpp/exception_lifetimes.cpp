// When a thrown object dies: after its last handler and its last exception_ptr.
#include <cstdio>
#include <cstdlib>
#include <exception>
#include <new>
#include <stdexcept>

struct Noisy {
    int id;
    explicit Noisy(int id) : id(id) {}
    Noisy(const Noisy &other) : id(other.id + 100) {}
    ~Noisy() { std::printf("~%d with %d in flight\n", id, std::uncaught_exceptions()); }
};

struct ThrowsWhileUnwinding {
    ~ThrowsWhileUnwinding() {
        try { Noisy inner(8); throw 'x'; } catch (char c) { std::printf("inner %c\n", c); }
    }
};

void explain(const std::exception &e) {
    std::puts(e.what());
    try { std::rethrow_if_nested(e); } catch (const std::exception &cause) { explain(cause); }
}

int once(bool fail) {
    static int value = fail ? throw std::runtime_error("first try") : 7;
    return value;
}

int main() {
    try {
        try { throw Noisy(1); } catch (Noisy &) {
            try { throw; } catch (Noisy &again) { again.id = 2; }
            throw;
        }
    } catch (Noisy copy) { std::printf("copy %d\n", copy.id); }

    std::exception_ptr kept;
    try { throw Noisy(3); } catch (...) { kept = std::current_exception(); }
    for (int i = 0; i < 2; i++)
        try { std::rethrow_exception(kept); } catch (Noisy &n) { std::printf("again %d\n", n.id++); }
    kept = std::make_exception_ptr(Noisy(5));
    kept = nullptr;

    try { try { throw Noisy(6); } catch (...) { throw Noisy(7); } } catch (...) { std::puts("replaced"); }
    try { ThrowsWhileUnwinding guard; throw 1.5; } catch (double d) { std::printf("outer %g\n", d); }

    try {
        try { throw std::out_of_range("cause"); } catch (...) { std::throw_with_nested(std::logic_error("effect")); }
    } catch (const std::exception &e) { explain(e); }

    std::runtime_error first("first"), second = first;
    first = std::range_error("third");
    std::printf("%s %s\n", first.what(), second.what());

    try { once(true); } catch (const std::exception &e) { std::puts(e.what()); }
    std::printf("%d\n", once(false));

    int numbers[] = {2, 1};
    try {
        std::qsort(numbers, 2, sizeof(int), [](const void *, const void *) -> int { throw Noisy(9); });
    } catch (Noisy &) { std::puts("through qsort"); }

    volatile std::size_t huge = std::size_t(1) << 60;
    try { ::operator delete(::operator new(huge)); } catch (const std::bad_alloc &e) { std::puts(e.what()); }
    std::printf("%d\n", ::operator new(huge, std::nothrow) == nullptr);
}
