// An iterator that was found by stepping is used after its element is erased, and a new one has taken the node's place.
#include <cstdio>
#include <map>

int main() {
    std::map<int, int> stock{{1, 5}, {2, 0}, {3, 7}};
    auto second = ++stock.begin();
    stock.erase(2);
    stock[4] = 9;
#ifdef FIXED
    second = ++stock.begin();
#endif
    std::printf("%d\n", second->second); // fault: use-after-free
}
