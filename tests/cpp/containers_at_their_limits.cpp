// Correct uses of containers and iterators that come close to the checks of their bounds.
// cflags: -std=c++20
#include <algorithm>
#include <array>
#include <cstdio>
#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

struct Base { long weight = 1; };
struct Virtual : virtual Base { char mark = 'v'; };

template <class T> struct Counting : std::allocator<T> {
    long calls = 0;
    template <class U> struct rebind { using other = Counting<U>; };
    Counting() = default;
    template <class U> Counting(const Counting<U> &) {}
};

static void addresses() {
    std::vector<int> three{3, 1, 2};
    std::array<int, 2> two{5, 4};
    std::sort(&three[0], &three[three.size()]);
    std::sort(&two[0], std::addressof(two[2]));
    std::string text = "abc";
    printf("%d %d %d %d\n", three[0], two[0], text[text.size()], int(&*three.end() - &*three.begin()));
}

static void layouts() {
    std::vector<Virtual> virtuals(3);
    std::vector<int, Counting<int>> counted(3, 7);
    std::vector<bool> flags(130, true);
    std::deque<Virtual> queue(70);
    std::optional<std::optional<char>> inner(std::in_place);
    long sum = virtuals[2].weight + counted[2] + flags[129] + flags.back() + inner->has_value();
    while (!queue.empty()) {
        sum += queue[queue.size() - 1].weight + queue.back().weight;
        queue.pop_front();
    }
    printf("%ld\n", sum);
}

static void reset(std::vector<int>::iterator &it, std::vector<int> &v) { it = v.begin(); }

static int erasures(int depth) {
    std::vector<int> v{1, 2, 3, 4, 5, 6, 7, 8, 9};
    for (auto it = v.begin(); it != v.end();)
        it = *it % 4 == 0 ? v.erase(it) : it + 1;
    for (auto it = v.begin() + 1; it != v.end(); ++it)
        if (*it == 5)
            v.erase(it--);
    for (int each : v)
        if (each == 9) {
            v.pop_back();
            break;
        }
    auto first = v.begin(), third = first + 2, passed = third;
    v.erase(first, first);
    int sum = *third;
    v.erase(third);
    reset(passed, v);
    sum += *first + *passed + (depth > 0 ? erasures(depth - 1) : 0);
    third = v.insert(first + 2, 4);
    return sum + *third + *first;
}

static void owners() {
    std::vector<int> small{1}, large{1, 2, 3};
    auto last = large.begin() + 2;
    small.swap(large);
    int sum = *last;
    std::vector<int> moved = std::move(small);
    sum += *last;
    moved.reserve(8);
    auto begin = moved.begin();
    moved.push_back(4);
    sum += *(begin + 3);
    std::map<int, int> squares{{1, 1}, {2, 4}, {3, 9}};
    for (int i = 1; i <= 3; i++)
        sum += squares.find(i)->second;
    printf("%d\n", sum);
}

int main() {
    addresses();
    layouts();
    printf("%d\n", erasures(2));
    owners();
}
