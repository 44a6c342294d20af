// A pointer from c_str is kept while reserve moves the string to a new block.
#include <cstdio>
#include <string>

int main() {
    std::string path = "/home/someone/documents";
    const char *name = path.c_str();
    path.reserve(200);
#ifdef FIXED
    name = path.c_str();
#endif
    puts(name); // fault: use-after-free
}
