// A pointer from c_str is kept while the string grows into a new block.
#include <cstdio>
#include <string>

int main() {
    std::string path = "/home/someone/documents";
    const char *name = path.c_str();
    path += "/a/name/that/does/not/fit.txt";
#ifdef FIXED
    name = path.c_str();
#endif
    puts(name); // fault: use-after-free
}
