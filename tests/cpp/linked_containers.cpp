// Changes a multiset and two lists at random, and checks the tree's invariants as it goes.
// only: libstdc++
#include <cstdio>
#include <iterator>
#include <list>
#include <set>

#ifndef ROUNDS
#define ROUNDS 600
#endif

static unsigned long long state = 1, digest;

static int below(size_t limit) {
    state = state * 6364136223846793005 + 1442695040888963407;
    return (state >> 33) % limit;
}

static void note(unsigned long long value) { digest = (digest ^ value) * 1099511628211 + 1; }

template <class Container> static void noteBothWays(const Container &c) {
    for (int x : c) note(x);
    for (auto i = c.rbegin(); i != c.rend(); ++i) note(*i);
}

typedef std::_Rb_tree_node_base Node;

static int flaws;

static unsigned blackHeight(const Node *node, const Node *parent) {
    if (!node) return 0;
    unsigned height = blackHeight(node->_M_left, node);
    flaws += node->_M_parent != parent || height != blackHeight(node->_M_right, node);
    flaws += node->_M_color == std::_S_red && parent->_M_color == std::_S_red;
    return height + (node->_M_color == std::_S_black);
}

static void trees() {
    std::multiset<int> set;
    for (int round = 0; round < ROUNDS; round++) {
        bool isGrowing = round % 200 < 100;
        if (set.empty() || below(5) < (isGrowing ? 4 : 1))
            set.insert(below(100));
        else
            set.erase(std::next(set.begin(), below(set.size())));
        const Node *header = set.end()._M_node;
        unsigned height = blackHeight(header->_M_parent, header);
        if (!set.empty()) flaws += height != std::_Rb_tree_black_count(header->_M_left, header->_M_parent);
        noteBothWays(set);
    }
    printf("trees %016llx, %d flaws\n", digest, flaws);
}

static std::list<int>::iterator anywhere(std::list<int> &list) { return std::next(list.begin(), below(list.size() + 1)); }

static void lists() {
    std::list<int> a, b;
    for (int round = 0; round < ROUNDS; round++) {
        auto here = anywhere(a), there = anywhere(b);
        switch (below(9)) {
        case 0: case 1: a.insert(here, below(100)); break;
        case 2: if (here != a.end()) a.erase(here); break;
        case 3: a.reverse(); break;
        case 4: a.swap(b); break;
        case 5: a.splice(here, b, there, b.end()); break;
        case 6: a.splice(a.begin(), a, here == a.begin() ? a.end() : here, a.end()); break;
        case 7: a.sort(), b.sort(), b.merge(a); break;
        case 8: if (b.size() > 20) b.clear(); break;
        }
        noteBothWays(a), noteBothWays(b);
    }
    printf("lists %016llx\n", digest);
}

int main() {
    trees();
    lists();
}
