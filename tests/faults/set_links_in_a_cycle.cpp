// A node is made its own child, so that natively the search for the next never ends.
// only: libstdc++
#include <cstdio>
#include <set>

int main() {
    std::set<int> numbers{2, 1, 3};
#ifndef FIXED
    auto *three = const_cast<std::_Rb_tree_node_base *>(numbers.find(3)._M_node);
    three->_M_left = three;
#endif
    auto two = numbers.find(2);
    printf("%d\n", *++two); // fault: invalid-pointer
}
