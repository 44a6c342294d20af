// An iterator that went through the list's links is used after its node has been freed and its place taken.
#include <cstdio>
#include <list>

int main() {
    std::list<int> queue{1, 2, 3};
    queue.reverse();
    auto first = queue.begin();
    queue.pop_front();
    queue.push_back(4);
#ifdef FIXED
    first = queue.begin();
#endif
    std::printf("%d\n", *first); // fault: use-after-free
}
