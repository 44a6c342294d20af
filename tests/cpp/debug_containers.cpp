// The containers of libstdc++'s debug mode know which of their iterators are still good.
// cflags: -D_GLIBCXX_DEBUG
// exit: 134
// only: libstdc++
#include <cstdio>
#include <list>
#include <unordered_set>
#include <vector>

int main() {
    std::vector<int> a{1, 2, 3, 4}, b;
    auto first = a.begin(), third = first + 2;
    auto last = a.cend() - 1;
    a.erase(first + 1);
    printf("%d %d %d\n", first._M_singular(), third._M_singular(), last._M_singular());
    a.swap(b);
    printf("%d %d\n", first == b.begin(), first._M_can_compare(a.begin()));

    std::list<int> from{5, 6}, to;
    auto five = from.begin();
    to.splice(to.end(), from, five);
    printf("%d\n", five == to.begin());

    std::unordered_set<int>::local_iterator inBucket;
    {
        std::unordered_set<int> set{7}, other;
        inBucket = set.begin(set.bucket(7));
        set.swap(other);
        printf("%d %d\n", *inBucket, inBucket._M_attached_to(&other));
    }
    printf("%d\n", inBucket._M_singular());
    fflush(stdout);
    return *third;
}
