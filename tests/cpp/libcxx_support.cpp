// What else libc++ leaves out of line: exceptions, error codes, counts, memory resources and the text of numbers.
// only: libc++
// cflags: -std=c++23
#include <any>
#include <charconv>
#include <cstdio>
#include <cstring>
#include <exception>
#include <expected>
#include <functional>
#include <future>
#include <ios>
#include <limits>
#include <memory>
#include <memory_resource>
#include <optional>
#include <print>
#include <random>
#include <valarray>
#include <variant>

static void report(auto work) {
    try {
        work();
    } catch (const std::exception &e) {
        printf("%s: [%s]\n", typeid(e).name(), e.what());
    }
}

static void exceptions() {
    report([] { (void)std::optional<int>().value(); });
    report([] { (void)std::get<1>(std::variant<int, char>()); });
    report([] { (void)std::any_cast<int>(std::any()); });
    report([] { (void)std::expected<int, int>(std::unexpect).value(); });
    report([] { std::function<void()>()(); });
    report([] { std::shared_ptr<int>(std::weak_ptr<int>()); });
    report([] { throw std::bad_array_new_length(); });
    report([] { throw std::bad_typeid(); });
    std::exception_ptr kept = std::make_exception_ptr(std::range_error("first"));
    kept = std::make_exception_ptr(std::range_error("second"));
    std::exception_ptr copy;
    copy = kept;
    report([&] {
        try {
            try {
                std::rethrow_exception(copy);
            } catch (...) {
                std::throw_with_nested(std::logic_error("outer"));
            }
        } catch (const std::exception &e) {
            std::rethrow_if_nested(e);
        }
    });
}

static void codes() {
    report([] { throw std::system_error(ENOENT, std::generic_category()); });
    report([] { throw std::system_error(EINVAL, std::system_category(), "doing"); });
    report([] { throw std::system_error(std::error_code(), std::string("no error")); });
    report([] { throw std::system_error(std::io_errc::stream, ""); });
    report([] { throw std::future_error(std::future_errc::no_state); });
    std::error_code far(5000, std::system_category()), near(EDOM, std::system_category());
    std::println("{} {} {}", far.message(), far.default_error_condition().category().name(),
                 near == std::errc::argument_out_of_domain);
#ifndef __APPLE__
    if (std::random_device("/dev/zero")() != 0)
        puts("a device has not read its file");
    try {
        std::random_device("/no/such/device");
        puts("a missing device has been opened");
    } catch (const std::system_error &) {
    }
#endif
}

static void owners() {
    std::weak_ptr<int> weak;
    {
        auto owner = std::make_shared<int>(7);
        weak = owner;
        std::shared_ptr<int> other;
        std::atomic_store(&other, weak.lock());
        std::println("{} {} {}", *other, weak.use_count(), std::get_deleter<int>(owner) == nullptr);
    }
    std::println("{}", weak.lock() == nullptr);
}

struct Logged : std::pmr::memory_resource {
    void *do_allocate(size_t size, size_t align) override {
        printf(" +%zu/%zu", size, align);
        return std::pmr::new_delete_resource()->allocate(size, align);
    }
    void do_deallocate(void *block, size_t size, size_t align) override {
        printf(" -%zu", size);
        std::pmr::new_delete_resource()->deallocate(block, size, align);
    }
    bool do_is_equal(const memory_resource &other) const noexcept override { return this == &other; }
};

static void exercise(std::pmr::memory_resource &&resource) {
    for (size_t size : {1, 100, 100, 3000, 300000}) {
        void *blocks[20];
        int count = size < 3000 ? 20 : 2;
        for (int i = 0; i < count; i++)
            blocks[i] = memset(resource.allocate(size, 4), 1, size);
        for (int i = 0; i < count; i++)
            resource.deallocate(blocks[i], size, 4);
    }
    (void)resource.allocate(10, 64);
}

static void resources() {
    Logged upstream;
    alignas(16) char first[50];
    exercise(std::pmr::monotonic_buffer_resource(&upstream));
    exercise(std::pmr::monotonic_buffer_resource(first, sizeof first, &upstream));
    puts("");
    exercise(std::pmr::unsynchronized_pool_resource(&upstream));
    exercise(std::pmr::synchronized_pool_resource({17, 1000}, &upstream));
    auto options = std::pmr::unsynchronized_pool_resource({3, 100}).options();
    std::println("\n{} {}", options.max_blocks_per_chunk, options.largest_required_pool_block);
    void *cursor = first + 1;
    size_t room = 30;
    std::println("{}", static_cast<char *>(std::align(8, 4, cursor, room)) - first);
    std::println("{} {}", room, std::align(16, 16, cursor, room) == nullptr);
}

static void write(auto... arguments) {
    char text[400];
    *std::to_chars(text, text + sizeof text, arguments...).ptr = 0;
    printf("%s ", text);
}

template <class T> static void numbers() {
    using limits = std::numeric_limits<T>;
    using enum std::chars_format;
    for (T x : {T(0), T(-1.75), T(1e23), T(123456.7), limits::denorm_min(), limits::min() * T(0.75), -limits::infinity(),
                limits::quiet_NaN(), -limits::quiet_NaN(), limits::signaling_NaN()}) {
        write(x), write(x, general), write(x, scientific, -1), write(x, general, 3);
        write(x, hex), write(x, hex, -1), write(x, hex, 0), write(x, hex, 15);
        puts("");
    }
    for (std::string_view text : {"1.5e2x", "-1e999", "1e-999", "+1", "nan(5)"}) {
        T x = 7;
        auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), x);
        printf("%g/%td/%d ", x, end - text.data(), int(error));
    }
    puts("");
}

int main() {
    exceptions();
    codes();
    owners();
    resources();
    numbers<float>();
    numbers<double>();
    write(0.1L);
    std::valarray<size_t> indices(24);
    for (size_t i = 0; i < indices.size(); i++)
        indices[i] = i;
    for (size_t i : std::valarray<size_t>(indices[std::gslice(1, {2, 3}, {12, 2})]))
        printf(" %zu", i);
    indices.resize(3, 9);
    std::println(" {} {}", indices.sum(), std::bind(std::minus(), std::placeholders::_2, std::placeholders::_1)(1, 5));
}
