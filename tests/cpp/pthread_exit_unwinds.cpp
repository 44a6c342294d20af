// pthread_exit passes through handlers and cleanups, and then runs the destructors of keys and of globals.
// only: libstdc++
#include <cstdio>
#include <cxxabi.h>
#include <exception>
#include <pthread.h>

struct Noisy {
    const char *name;
    ~Noisy() { std::puts(name); }
} global{"global"};

static void say(void *text) { std::puts(static_cast<char *>(text)); }

static void inner() {
    Noisy local{"inner"};
    pthread_cleanup_push(say, const_cast<char *>("cleanup handler"));
    pthread_exit(nullptr);
    pthread_cleanup_pop(0);
}

int main() {
    pthread_key_t key;
    pthread_key_create(&key, say);
    pthread_setspecific(key, "key");
    Noisy local{"outer"};
    try {
        try {
            inner();
        } catch (const std::exception &) {
            std::puts("wrong handler");
        } catch (abi::__forced_unwind &) {
            std::puts("forced unwinding");
            throw;
        }
    } catch (...) {
        std::puts("anything");
        throw;
    }
}
