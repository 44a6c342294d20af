// libc++ sorts numbers and hashes bytes out of line, and a program can see exactly how.
// only: libc++
// cflags: -std=c++14
// macos: no
#include <algorithm>
#include <cassert>
#include <cmath>
#include <cstdio>
#include <string>
#include <unordered_set>
#include <vector>

static unsigned long long state = 1;

static unsigned long long draw() { return (state = state * 6364136223846793005 + 1442695040888963407) >> 20; }

template <class T> static void sortsAll() {
    for (int count : {0, 1, 2, 3, 4, 5, 6, 30, 200}) {
        std::vector<T> v(count);
        T sum = 0;
        for (T &x : v)
            sum ^= x = draw() * 0x9e3779b97f4a7c15;
        std::sort(v.begin(), v.end());
        for (T x : v)
            sum ^= x;
        assert(sum == 0 && std::is_sorted(v.begin(), v.end()));
    }
}

// The zeros are equal, but their signs show where each has gone.
template <class T> static unsigned signsOfSorted(std::vector<T> v) {
    std::sort(v.begin(), v.end());
    assert(std::is_sorted(v.begin(), v.end()));
    unsigned digest = 0;
    for (T x : v)
        digest = digest * 31 + std::signbit(x);
    return digest;
}

template <class T> static void sortsZeros() {
    for (int count : {2, 3, 4, 5, 23, 24, 100, 129, 500}) {
        unsigned digest = 0;
        for (int spread : {1, 3, 9}) {
            std::vector<T> v(count);
            for (T &x : v)
                x = T(draw() % spread) * (draw() % 2 ? 1 : -1);
            digest = digest * 7 + signsOfSorted(v);
            std::stable_sort(v.begin(), v.end());
            std::swap(v[count / 3], v[count / 2]);
            digest = digest * 7 + signsOfSorted(v);
        }
        printf("%08x ", digest);
    }
    puts("");
}

// McIlroy's adversary makes an input on which quicksort gives up, and heapsort then meets the zeros.
static void sortsHostileInput() {
    const int count = 300, unset = count;
    std::vector<int> order(count), value(count, unset);
    for (int i = 0; i < count; i++)
        order[i] = i;
    int next = 0, candidate = 0;
    std::sort(order.begin(), order.end(), [&](int x, int y) {
        if (value[x] == unset && value[y] == unset)
            value[x == candidate ? x : y] = next++;
        candidate = value[x] == unset ? x : value[y] == unset ? y : candidate;
        return value[x] < value[y];
    });
    std::vector<long double> v;
    for (int x : value)
        v.push_back(x < count / 2 ? x - count : x % 2 ? 0.0 : -0.0);
    printf("%08x\n", signsOfSorted(v));
}

int main() {
    sortsAll<char>(), sortsAll<signed char>(), sortsAll<unsigned char>(), sortsAll<wchar_t>();
    sortsAll<short>(), sortsAll<unsigned short>(), sortsAll<int>(), sortsAll<unsigned>();
    sortsAll<long>(), sortsAll<unsigned long>(), sortsAll<long long>(), sortsAll<unsigned long long>();
    sortsZeros<float>();
    sortsZeros<double>();
    sortsZeros<long double>();
    sortsHostileInput();

    std::string text;
    for (size_t size : {0, 1, 3, 4, 8, 9, 16, 17, 32, 33, 64, 65, 128, 129, 300}) {
        while (text.size() < size)
            text += char(draw());
        printf("%zu:%zx\n", size, std::hash<std::string>()(text));
    }
    std::unordered_set<int> set;
    for (size_t buckets : {1, 3, 24, 212, 1000, 100000}) {
        set.rehash(buckets);
        printf("%zu ", set.bucket_count());
    }

    int deck[] = {0, 1, 2, 3, 4, 5, 6, 7, 8, 9};
    for (int round = 0; round < 100; round++)
        std::random_shuffle(deck, deck + 10);
    for (int card : deck)
        printf(" %d", card);
    puts("");
}
