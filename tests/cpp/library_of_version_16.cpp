// What libstdc++ 16's headers call for waits, clocks and exception_ptr_cast. The output is from that version.
// only: libstdc++
#include <chrono>
#include <cstdio>
#include <exception>
#include <stdexcept>
#include <typeinfo>

using namespace std::chrono;

struct WaitArguments {
    unsigned flags;
    int order;
    unsigned long old;
    void *state;
    const void *object;
    unsigned char size;
};

struct WaitResult {
    unsigned long value;
    unsigned char hasValue : 1, timedOut : 1;
};

WaitResult wait(const void *, WaitArguments &) asm("_ZNSt8__detail11__wait_implEPKvRNS_16__wait_args_baseE");
WaitResult waitUntil(const void *, WaitArguments &, const nanoseconds &) asm(
    "_ZNSt8__detail17__wait_until_implEPKvRNS_16__wait_args_baseERKNSt6chrono8durationIlSt5ratioILl1ELl1000000000EEEE");
void notify(const void *, bool, const WaitArguments &) asm("_ZNSt8__detail13__notify_implEPKvbRKNS_16__wait_args_baseE");
nanoseconds taiNow() asm("_ZNSt6chrono9tai_clock3nowEv");
nanoseconds gpsNow() asm("_ZNSt6chrono9gps_clock3nowEv");
const void *cast(const std::exception_ptr *, const std::type_info &) asm(
    "_ZNKSt15__exception_ptr13exception_ptr21_M_exception_ptr_castERKSt9type_info");

long aheadOfSystem(nanoseconds (*now)()) {
    now(); // natively the first call takes a while
    nanoseconds time = now();
    return round<seconds>(time - system_clock::now().time_since_epoch()).count();
}

int main() {
    int value = 5;
    WaitArguments arguments{6, __ATOMIC_ACQUIRE, 4, nullptr, &value, sizeof value};
    WaitResult changed = wait(&value, arguments);
    printf("changed to %lu, timed out %d\n", changed.value, changed.timedOut);
    arguments.old = 5;
    auto deadline = steady_clock::now() + milliseconds(2);
    printf("timed out %d", waitUntil(&value, arguments, deadline.time_since_epoch()).timedOut);
    printf(", after the deadline %d\n", steady_clock::now() >= deadline);
    notify(&value, true, arguments);

    printf("tai %ld, gps %ld\n", aheadOfSystem(taiNow), aheadOfSystem(gpsNow));

    auto thrown = std::make_exception_ptr(std::out_of_range("too far"));
    printf("%s, as int %d\n", static_cast<const std::exception *>(cast(&thrown, typeid(std::exception)))->what(),
           cast(&thrown, typeid(int)) != nullptr);
}
