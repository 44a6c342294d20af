// The few out-of-line parts of <valarray>, <memory> and <functional>.
#include <cstdio>
#include <functional>
#include <memory>
#include <valarray>

static void select(size_t start, std::valarray<size_t> lengths, std::valarray<size_t> strides) {
    std::valarray<int> all(60);
    for (int i = 0; i < 60; i++) all[i] = i;
    std::gslice slice(start, lengths, strides);
    for (int x : std::valarray<int>(all[slice])) printf("%d ", x);
    printf("from %zu in %zu dimensions\n", slice.start(), slice.size().size());
}

int main() {
    select(3, {2, 4, 3}, {19, 4, 1});
    select(1, {3, 1, 2}, {1, 50, 0});
    select(0, {2, 0}, {1, 1});
    select(5, {}, {});

    std::shared_ptr<int> shared = std::make_shared<int>(1);
    std::weak_ptr<int> weak = shared;
    std::atomic_store(&shared, std::make_shared<int>(2));
    std::shared_ptr<int> expected = std::atomic_load(&shared);
    printf("%d\n", std::atomic_compare_exchange_strong(&shared, &expected, std::shared_ptr<int>()));
    try {
        std::shared_ptr<int> revived(weak);
    } catch (const std::exception &e) {
        puts(e.what());
    }
    printf("%d\n", std::get_deleter<std::default_delete<int>>(expected) == nullptr);

    using namespace std::placeholders;
    std::function<int(int, int)> f = std::bind(std::minus<int>(), _2, _1);
#ifdef __GLIBCXX__
    printf("%d %d\n", f(1, 10), std::is_placeholder<decltype(_29)>::value);
#else
    printf("%d %d\n", f(1, 10), std::is_placeholder<decltype(_10)>::value);
#endif
    try {
        (f = nullptr)(1, 2);
    } catch (const std::bad_function_call &e) {
        puts(e.what());
    }
}
