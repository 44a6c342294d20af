// The links of a list skip its head, so that a walk never comes round to it.
// only: libstdc++
#include <cstdio>
#include <list>

int main() {
    std::list<int> numbers{1, 2, 3};
#ifndef FIXED
    numbers.end()._M_node->_M_prev->_M_next = numbers.begin()._M_node;
#endif
    numbers.reverse(); // fault: invalid-pointer
    printf("%d\n", numbers.front());
}
