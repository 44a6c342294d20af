// cflags: -std=c++14
// exit: 3
// What the unexpected handler throws is held to the specification too.
#include <cstdio>
#include <cstdlib>
#include <exception>

struct Noisy {
    const char *name;
    ~Noisy() { printf("~%s ", name); }
};

void allowsLong() throw(long) { throw Noisy{"first"}; }
void allowsBadException() throw(long, std::exception) { throw Noisy{"first"}; }

void attempt(void (*function)(), std::unexpected_handler handler) {
    std::set_unexpected(handler);
    try {
        function();
    } catch (long) {
        puts("long");
    } catch (const std::bad_exception &) {
        puts("bad_exception");
    } catch (...) {
        puts("something forbidden");
    }
}

int main() {
    std::set_terminate([] {
        puts("terminate");
        fflush(stdout);
        _Exit(3);
    });
    attempt(allowsLong, [] { throw 1L; });
    attempt(allowsBadException, [] { throw Noisy{"second"}; });
    attempt(allowsBadException, [] { throw; });
    attempt(allowsLong, [] { throw 'c'; });
}
