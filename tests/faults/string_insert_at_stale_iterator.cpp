// An iterator is kept while the string grows into a new block.
#include <cstdio>
#include <string>

int main() {
    std::string line = " a line with a space in front";
    auto space = line.begin();
    line += ", and a good deal more behind";
#ifdef FIXED
    space = line.begin();
#endif
    line.insert(space, 2, '>'); // fault: use-after-free
    puts(line.c_str());
}
