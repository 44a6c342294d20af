// An iterator is kept while the string leaves its block, and then gets a new one at the same address.
#include <cstdio>
#include <string>

int main() {
    std::string line = " a line with a space in front";
    auto space = line.begin();
    line.clear();
    line.shrink_to_fit();
    line = " another, with a space in front";
#ifdef FIXED
    space = line.begin();
#endif
    line.erase(space); // fault: use-after-free
    std::puts(line.c_str());
}
