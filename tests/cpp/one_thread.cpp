// What a program with one thread may use of the library for threads, clocks and chance.
#include <chrono>
#include <condition_variable>
#include <cstdio>
#include <future>
#include <mutex>
#include <random>
#include <set>
#include <thread>

using namespace std::chrono;

template <class F> static void attempt(F f) {
    try {
        f();
    } catch (const std::future_error &e) {
        printf("%s (%d)\n", e.what(), e.code().value());
    } catch (const std::exception &e) {
        puts(e.what());
    }
}

static void once() {
    std::once_flag flag;
    attempt([&] { std::call_once(flag, [] { throw std::runtime_error("first try"); }); });
    for (const char *word : {"second try", "third try"}) std::call_once(flag, puts, word);
}

static void futures() {
    std::promise<std::string> promise;
    auto future = promise.get_future();
    printf("ready %d\n", future.wait_for(milliseconds(1)) == std::future_status::ready);
    printf("ready %d\n", future.wait_until(system_clock::now() + milliseconds(1)) == std::future_status::ready);
    promise.set_value("kept");
    puts(future.get().c_str());
    attempt([&] { promise.set_value("again"); });
    attempt([&] { promise.get_future(); });
    attempt([] {
        auto broken = std::promise<int>().get_future();
        broken.get();
    });
    attempt([] { std::async(std::launch::deferred, [] { throw std::logic_error("from the task"); }).get(); });
    std::packaged_task<int(int)> task([](int n) { return n * n; });
    std::shared_future<int> square = task.get_future();
    task(12);
    printf("%d\n", square.get());
}

static void waits() {
    std::mutex mutex;
    std::condition_variable condition;
    std::unique_lock<std::mutex> lock(mutex);
    condition.notify_all();
    condition.wait(lock, [] { return true; });
    printf("timeout %d\n", condition.wait_for(lock, milliseconds(1)) == std::cv_status::timeout);
    std::timed_mutex timed;
    printf("locked %d\n", timed.try_lock_for(milliseconds(1)));
    timed.unlock();
    std::this_thread::sleep_for(microseconds(10));
    std::this_thread::yield();
    attempt([] { std::thread().join(); });
}

int main() {
    auto start = steady_clock::now();
    once();
    futures();
    waits();
    printf("steady %d, after 2020 %d, cores %d\n", steady_clock::now() >= start,
           system_clock::to_time_t(system_clock::now()) > 1577836800, std::thread::hardware_concurrency() > 0);
    std::random_device device;
    std::set<unsigned> drawn;
    for (int i = 0; i < 8; i++) drawn.insert(device());
    printf("varied %d, entropy %g\n", drawn.size() > 1, device.entropy());
    attempt([] { std::random_device unknown("dice"); });
}
