// The categories of <system_error>, and a program's own.
#include <cstdio>
#include <future>
#include <ios>
#include <mutex>
#include <system_error>

struct Http : std::error_category {
    const char *name() const noexcept override { return "http"; }
    std::string message(int code) const override { return "status " + std::to_string(code); }
    std::error_condition default_error_condition(int code) const noexcept override {
        return code == 403 ? std::errc::permission_denied : error_category::default_error_condition(code);
    }
} http;

static void show(std::error_code code) {
    std::error_condition condition = code.default_error_condition();
    printf("%s %d: %s; condition %s %d; denied %d\n", code.category().name(), code.value(), code.message().c_str(),
           condition.category().name(), condition.value(), code == std::errc::permission_denied);
}

template <class F> static void attempt(F f) {
    try {
        f();
    } catch (const std::system_error &e) {
        printf("%s: %s %d\n", e.what(), e.code().category().name(), e.code().value());
    }
}

int main() {
    show({});
    show(std::make_error_code(std::errc::no_such_file_or_directory));
    show({EACCES, std::system_category()});
#ifdef ENOKEY
    show({ENOKEY, std::system_category()});
#endif
    show({9999, std::system_category()});
    show({403, http});
    show({404, http});
    show(std::io_errc::stream);
    for (int code = 0; code <= 4; code++) show({code, std::future_category()});
    attempt([] { throw std::system_error(ENOSPC, std::generic_category(), "saving"); });
    attempt([] { throw std::system_error(500, http); });
    attempt([] { std::unique_lock<std::mutex>().lock(); });
    std::exception *copy = new std::system_error(EIO, std::system_category());
    puts(copy->what());
    delete copy;
}
