// cflags: -std=c++20
// macos: yes
// What libc++ has out of line and libstdc++ has not: futures of void, and the timed and shared mutexes.
#include <atomic>
#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <future>
#include <mutex>
#include <shared_mutex>
#include <system_error>
#include <thread>
#include <vector>

using namespace std::chrono_literals;

template <class Work> void together(Work work) {
    std::vector<std::jthread> threads;
    for (int i = 0; i < 4; i++) threads.emplace_back(work, i);
}

template <class Work> void attempt(const char *what, Work work) {
    try {
        work();
        printf("%s: done\n", what);
    } catch (const std::future_error &error) {
        printf("%s: future error %d\n", what, error.code().value());
    } catch (const std::system_error &error) {
        printf("%s: %s\n", what, error.what());
    } catch (int number) {
        printf("%s: threw %d\n", what, number);
    }
}

void promises() {
    std::promise<void> kept;
    auto shared = kept.get_future().share();
    std::shared_future<void> copy;
    copy = shared;
    int message = 0;
    std::jthread setter([&] { message = 5, kept.set_value(); });
    copy.get();
    printf("message %d\n", message);
    setter.join();
    attempt("second future", [&] { (void)kept.get_future(); });
    attempt("second value", [&] { kept.set_value(); });
    auto moved = std::move(kept);
    attempt("no state", [&] { kept.set_value(); });
    attempt("broken", [] {
        auto orphan = std::promise<void>().get_future();
        orphan.get();
    });
    attempt("at exit", [] {
        std::promise<void> late;
        auto future = late.get_future();
        std::jthread thrower([&] { late.set_exception_at_thread_exit(std::make_exception_ptr(1)); });
        future.get();
    });
    attempt("async", [] { std::async(std::launch::async, [] { throw 2; }).get(); });
    attempt("deferred", [] { std::async(std::launch::deferred, [] { throw 3; }).get(); });
    attempt("deferred value", [] { throw std::async(std::launch::deferred, [] { return 4; }).get(); });
    attempt("join", [] { std::thread().join(); });
}

// The odd threads use a time limit, which libc++ serves in its header.
template <class Lock> void mixed(Lock lock, int thread) { thread % 2 ? void(lock->try_lock_for(1h)) : lock->lock(); }

void locks() {
    std::timed_mutex timed;
    std::recursive_timed_mutex again;
    std::shared_timed_mutex shared;
    int first = 0, second = 0, third = 0;
    std::atomic<int> unseen = 0;
    together([&](int thread) {
        for (int i = 0; i < 10; i++) {
            mixed(&timed, thread);
            first++, std::this_thread::yield();
            timed.unlock();

            mixed(&again, thread), mixed(&again, i);
            again.unlock();
            second++, std::this_thread::yield();
            again.unlock();

            mixed(&shared, thread);
            third++, std::this_thread::yield();
            shared.unlock();

            std::shared_lock reading(shared, std::defer_lock);
            mixed(&reading, i);
            std::this_thread::yield(), unseen += third == 0;
        }
    });
    printf("%d %d %d, unseen %d\n", first, second, third, unseen.load());

    std::shared_lock reading(shared);
    std::jthread([&] {
        bool writes = shared.try_lock(), writesInTime = shared.try_lock_for(1ms);
        printf("writes %d %d, reads %d\n", writes, writesInTime, std::shared_lock(shared, std::try_to_lock).owns_lock());
    });
}

void times() {
    using std::chrono::steady_clock, std::chrono::system_clock;
    std::mutex mutex;
    std::condition_variable never;
    std::unique_lock lock(mutex);
    auto start = steady_clock::now();
    bool isMet = never.wait_for(lock, 1ms, [] { return false; });
    isMet |= never.wait_until(lock, system_clock::now() + 1ms, [] { return false; });
    std::this_thread::sleep_for(1ms);
    printf("met %d, waited %d, time %ld\n", isMet, steady_clock::now() - start >= 2900us,
           long(system_clock::to_time_t(system_clock::from_time_t(86400) + 1500ms)));
}

int main() {
    promises();
    locks();
    times();
}
