// The loop steps on from the element that it has just erased.
#include <cstdio>
#include <map>

int main() {
    std::map<int, int> stock{{1, 5}, {2, 0}, {3, 7}};
    for (auto item = stock.begin(); item != stock.end();) {
#ifdef FIXED
        if (item->second == 0) item = stock.erase(item);
        else
#else
        if (item->second == 0) stock.erase(item);
#endif
        ++item; // fault: use-after-free
    }
    printf("%zu\n", stock.size());
}
