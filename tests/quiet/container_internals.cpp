// cflags: -std=c++20
// macos: yes
// The libraries' own code puns types, reuses padding and leaves bytes unwritten, and programs go right up to the ends.
#include <algorithm>
#include <any>
#include <array>
#include <bitset>
#include <cstdio>
#include <deque>
#include <functional>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

struct Padded {
    Padded() : id(1), grade('a') {}
    long id;
    char grade;
};
struct Rack {
    Padded slots[3];
    int count = 3;
};

// Its nodes lie side by side within one object, as the end of a map does within the map.
template <class T> struct Pool {
    using value_type = T;
    Pool() = default;
    template <class U> Pool(const Pool<U> &) {}
    T *allocate(size_t n) {
        alignas(T) static char room[64 * sizeof(T)];
        static size_t used;
        used += n;
        return reinterpret_cast<T *>(room) + used - n;
    }
    void deallocate(T *, size_t) {}
    bool operator==(const Pool &) const = default;
};

template <class String> int strings() {
    int sum = 0;
    String text;
    for (int i = 0; i < 40; i++) {
        text.push_back('a');
        String copy = text, moved = std::move(copy);
        moved.swap(copy);
        sum += copy[i] + copy[i + 1] + copy.back() - copy.front();
        copy.insert(copy.end(), 'b');
        copy.erase(copy.begin());
    }
    while (!text.empty()) {
        text.pop_back();
        text.shrink_to_fit();
        sum += text[text.size()];
    }
    return sum;
}

int trees() {
    std::map<int, void *, std::less<>, Pool<std::pair<const int, void *>>> pooled;
    std::set<char> letters;
    int sum = 0;
    for (int i = 0; i < 20; i++) {
        pooled[i * 7 % 20] = &pooled;
        letters.insert('a' + i * 3 % 20);
        sum += pooled.find(i * 7 % 20)->first + pooled.begin()->first + *std::prev(letters.end());
    }
    auto moved = std::move(letters);
    auto node = moved.extract(moved.begin());
    return sum + node.value() + *moved.begin();
}

int sequences(int three) {
    Rack rack;
    int sum = std::addressof(rack.slots[three]) - rack.slots;
    std::deque<Padded> line(300);
    line.push_front({});
    sum += line[300].id + line.back().id;
    std::vector<bool> bits(three * 22);
    bits[65] = true;
    std::bitset<70> fixed;
    fixed.set(69) >>= three;
    std::list<Padded> items(1);
    items.splice(items.end(), std::list<Padded>(2));
    items.pop_front();
    std::vector<int> numbers{1, 2, 3, 4};
    for (auto it = numbers.begin(); it != numbers.end();)
        it = *it % 2 ? numbers.erase(it) : it + 1;
    std::span<int> part(numbers);
    return sum + bits.back() + fixed.count() + items.front().id + *part.begin() + part[1];
}

int wrappers() {
    std::optional<std::optional<Padded>> nested(std::in_place);
    nested->emplace();
    std::variant<char, Padded, std::string> either, other = "text";
    either.swap(other);
    other = Padded();
    std::function<int()> small = [grade = 'b'] { return grade; }, large = [rack = Rack()] { return rack.count; };
    small.swap(large);
    std::any anything = Padded(), copy = anything;
    auto shared = std::make_shared<Padded>();
    std::weak_ptr<Padded> weak = shared;
    std::unordered_map<char, Padded> table{{'a', {}}};
    return (**nested).grade + std::get<2>(either).size() + std::get<1>(other).id + small() + large() +
           std::any_cast<Padded>(copy).id + weak.lock()->id + table['b'].id;
}

int main(int argc, char **) {
    std::printf("%d %d\n", strings<std::string>(), strings<std::wstring>());
    std::printf("%d %d %d\n", trees(), sequences(argc + 2), wrappers());
}
