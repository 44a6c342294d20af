// cout has a buffer of its own here, and the report is still of the statement that prints.
#include <iostream>
#include <sstream>

int main() {
    std::ios::sync_with_stdio(false);
    std::istringstream in("short");
    char text[32]; // origin: here
    in.read(text, sizeof text);
    std::streamsize count = sizeof text;
#ifdef FIXED
    count = in.gcount();
#endif
    std::cout.write(text, count); // fault: uninitialized
}
