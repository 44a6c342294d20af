// The comma after the last item is removed, though there were no items.
#include <cstdio>
#include <string>

int main(int argc, char **argv) {
    std::string list;
    for (int i = 1; i < argc; i++) list.append(argv[i]).push_back(',');
#ifdef FIXED
    if (!list.empty())
#endif
        list.pop_back(); // fault: out-of-bounds
    puts(list.c_str());
}
