// cflags: -std=c++20
// Latches, barriers, semaphores, stop tokens, waits on atomics, and counts of references.
#include <atomic>
#include <barrier>
#include <condition_variable>
#include <cstdio>
#include <latch>
#include <memory>
#include <semaphore>
#include <thread>
#include <vector>

using namespace std::chrono_literals;

template <class Work> void together(Work work) {
    std::vector<std::jthread> threads;
    for (int i = 0; i < 3; i++) threads.emplace_back(work, i);
}

template <class Number> void relay() {
    std::atomic<Number> turn = 0;
    int order = 0;
    together([&](int i) {
        for (Number seen; (seen = turn.load()) != Number(2 - i);) turn.wait(seen);
        order = 10 * order + i;
        turn = Number(3 - i);
        turn.notify_all();
    });
    printf("relay %d\n", order);
}

void phases() {
    int parts[3], total = 0, inside = 0;
    std::latch filled(3);
    std::barrier round(3, [&]() noexcept { total += parts[0] + parts[1] + parts[2]; });
    std::binary_semaphore door(1);
    together([&](int i) {
        parts[i] = i;
        filled.arrive_and_wait();
        int next = parts[(i + 1) % 3];
        round.arrive_and_wait();
        parts[i] = 10 * next;
        round.arrive_and_wait();
        door.acquire();
        inside++;
        door.release();
    });
    std::counting_semaphore<4> empty(0);
    printf("total %d, inside %d, acquired %d\n", total, inside, empty.try_acquire_for(1ms));
}

void stops() {
    std::mutex mutex;
    std::condition_variable_any never;
    int callbacks = 0;
    bool isMet = true;
    {
        std::jthread waiter([&](std::stop_token token) {
            std::stop_callback callback(token, [&] { callbacks++; });
            std::unique_lock lock(mutex);
            isMet = never.wait(lock, token, [] { return false; });
            while (!token.stop_requested()) {}
        });
    }
    printf("met %d, at most one callback %d\n", isMet, callbacks <= 1);
}

#pragma clang diagnostic ignored "-Wdeprecated-declarations"
#ifdef __cpp_lib_atomic_shared_ptr
using AtomicPointer = std::atomic<std::shared_ptr<int>>;
#else
struct AtomicPointer {
    std::shared_ptr<int> plain;
    auto load() { return std::atomic_load(&plain); }
    bool compare_exchange_weak(auto &seen, auto next) { return std::atomic_compare_exchange_weak(&plain, &seen, next); }
};
#endif

void sharedPointers() {
    AtomicPointer modern{std::make_shared<int>(0)};
    auto old = std::make_shared<int>(0);
    together([&](int) {
        for (int i = 0; i < 5; i++) {
            for (auto seen = modern.load(); !modern.compare_exchange_weak(seen, std::make_shared<int>(*seen + 1));) {}
            auto seen = std::atomic_load(&old);
            while (!std::atomic_compare_exchange_weak(&old, &seen, std::make_shared<int>(*seen + 1))) {}
        }
    });
    printf("counted %d and %d\n", *modern.load(), *old);

    for (int i = 0; i < 10; i++) { // either thread may be the one to free it
        auto owner = std::make_shared<int>(i);
        std::jthread watcher([weak = std::weak_ptr(owner)] { if (auto alive = weak.lock()) ++*alive; });
        for (int turns = 0; turns < i; turns++) std::this_thread::yield();
        owner.reset();
    }
}

int main() {
    relay<int>();
    relay<char>();
    relay<double>();
    phases();
    stops();
    sharedPointers();
}
