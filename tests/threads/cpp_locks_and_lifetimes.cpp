// cflags: -std=c++17
// Mutexes and conditions of every kind, things done once, and what happens as a thread ends.
#include <atomic>
#include <condition_variable>
#include <cstdio>
#include <future>
#include <mutex>
#include <pthread.h>
#include <shared_mutex>
#include <stdexcept>
#include <string>
#include <thread>
#include <unistd.h>
#include <vector>

using namespace std::chrono_literals;

template <class Work> void together(Work work) {
    std::vector<std::thread> threads;
    for (int i = 0; i < 3; i++) threads.emplace_back(work, i);
    for (auto &thread : threads) thread.join();
}

struct Loud {
    std::string name;
    ~Loud() { printf("%s ends\n", name.c_str()); }
};

void mutexes() {
    std::mutex a, b;
    std::recursive_timed_mutex again;
    std::shared_timed_mutex shared;
    int both = 0, nested = 0, written = 0;
    together([&](int i) {
        { std::scoped_lock lock(i % 2 ? a : b, i % 2 ? b : a); both++; }
        { std::lock_guard outer(again); std::unique_lock inner(again, 1h); nested++; }
        { std::unique_lock lock(shared); written++; }
        std::shared_lock lock(shared, 1h);
        if (written == 0) puts("a write is lost");
    });
    std::timed_mutex timed;
    std::lock_guard held(timed);
    bool got = std::async(std::launch::async, [&] { return timed.try_lock_for(1ms); }).get();
    printf("%d %d %d, timed lock %d\n", both, nested, written, got);

    std::condition_variable_any changed;
    int turn = 0;
    together([&](int i) {
        std::unique_lock lock(shared);
        changed.wait(lock, [&] { return turn == 2 - i; });
        printf("turn %d\n", turn++);
        changed.notify_all();
    });
}

int attempts;

struct Table {
    std::vector<int> squares;
    Table() {
        for (int i = 0; i < 20; i++) squares.push_back(i * i), std::this_thread::yield();
        if (attempts++ == 0) throw std::runtime_error("the first attempt fails");
    }
};

void initializers() {
    std::once_flag flag;
    int calls = 0;
    std::atomic<int> sum = 0;
    together([&](int) {
        for (bool done = false; !done;) try {
            static Table table;
            std::call_once(flag, [&] { if (calls++ == 0) throw 1; });
            sum += table.squares[9] + calls;
            done = true;
        } catch (...) {}
    });
    printf("attempts %d, sum %d\n", attempts, sum.load());
}

void exceptions() {
    std::packaged_task<int()> task([]() -> int { throw std::out_of_range("one exception that three threads share"); });
    std::atomic<size_t> letters = 0;
    std::vector<std::thread> threads;
    for (auto result = task.get_future().share(); threads.size() < 3;)
        threads.emplace_back([result, &letters]() mutable {
            try {
                auto own = std::move(result);
                own.get();
            } catch (std::out_of_range copy) {
                letters += std::string(copy.what()).size() + std::uncaught_exceptions();
            }
        });
    std::thread(std::move(task)).join();
    for (auto &thread : threads) thread.join();
    std::promise<int> broken;
    auto never = broken.get_future();
    printf("%zu letters, timeout %d\n", letters.load(), never.wait_for(1ms) == std::future_status::timeout);
    std::thread dropper([](std::promise<int>) {}, std::move(broken));
    try { never.get(); } catch (std::future_error &error) { puts(error.code().message().c_str()); }
    dropper.join();
}

void localNamed(const char *name) { thread_local Loud local{name}; }

void endings() {
#ifndef __APPLE__ // where a thread that exits or is cancelled runs no destructors of its calls
    auto captured = [](const char *name) { return std::unique_ptr<Loud>(new Loud{name}); };
    std::thread([kept = captured("the capture")] { localNamed("the thread_local"), pthread_exit(nullptr); }).join();
    std::thread sleeper([kept = captured("the sleeper's capture")] { Loud local{"its local"}; for (;;) pause(); });
    pthread_cancel(sleeper.native_handle());
    sleeper.join();
#endif

    std::promise<int> promise;
    auto late = promise.get_future();
    std::thread setter([&] { localNamed("the setter's variable"), promise.set_value_at_thread_exit(7); });
    printf("late value %d\n", late.get());
    setter.join();
    std::thread([] { std::promise<void>().set_value_at_thread_exit(); }).join();

    std::mutex mutex;
    std::condition_variable gone;
    bool isDone = false;
    std::thread notifier([&] {
        localNamed("the notifier's variable");
        std::unique_lock lock(mutex);
        isDone = true;
        std::notify_all_at_thread_exit(gone, std::move(lock));
    });
    std::unique_lock lock(mutex);
    gone.wait(lock, [&] { return isDone; });
    puts("notified");
    notifier.join();
}

int main() {
    mutexes();
    initializers();
    exceptions();
    endings();
}
