// cflags: -std=c++20 -D_GLIBCXX_DEBUG
// Threads share the standard streams, locales, categories of errors, a pool, and the iterators of a debug container.
#include <atomic>
#include <iomanip>
#include <iostream>
#include <list>
#include <memory_resource>
#include <sstream>
#include <syncstream>
#include <system_error>
#include <thread>
#include <unistd.h>
#include <vector>

template <class Work> void together(Work work) {
    std::thread threads[3];
    for (auto &thread : threads) thread = std::thread(work);
    for (auto &thread : threads) thread.join();
}

struct Commas : std::numpunct<char> {
    std::string do_grouping() const override { return "\3"; }
};

struct Unit : std::locale::facet {
    static inline std::locale::id id;
    const char *name = "m";
};

struct Silent : std::streambuf {
    int underflow() override { return pause(); }
};

int main() {
    together([] { std::cout << "one piece\n" << std::flush, std::cerr << ""; });
    std::atomic<int> letters = 0;
    together([&] { while (std::cin.get() != EOF) letters++; });
    std::cout << letters << " letters\n";

    std::locale::global(std::locale(std::locale(), new Commas));
    together([] {
        std::ostringstream text;
        text.imbue(std::locale(text.getloc(), new Unit));
        text << std::setw(10) << 1234567 << std::use_facet<Unit>(text.getloc()).name;
        text << ' ' << std::make_error_code(std::errc::timed_out).message() << '\n';
#ifdef __cpp_lib_syncbuf
        std::osyncstream(std::cout) << text.str();
#else
        std::cout << text.str();
#endif
    });
    std::locale::global(std::locale::classic());

    const std::vector<int> numbers{1, 2, 3, 4, 5, 6, 7, 8};
    std::pmr::synchronized_pool_resource pool;
    std::atomic<int> sum = 0;
    together([&] {
        std::pmr::list<int> own(&pool);
        for (int number : numbers) own.push_back(number);
        for (; !own.empty(); own.pop_front()) sum += own.front();
    });
    std::cout << "sum " << sum << '\n';

#ifdef __GLIBCXX__ // libc++ swallows the unwinding, which aborts
    Silent silent;
    std::istream waiting(&silent);
    std::thread reader([&] { waiting.get(); });
    pthread_cancel(reader.native_handle());
    reader.join();
    std::cout << "cancelled in a read, bad " << waiting.bad() << '\n';
#endif
}
