// At the end of the input, >> leaves its variable alone.
#include <iostream>
#include <sstream>

int main() {
    std::istringstream in("3");
    int width, height; // origin: here
    in >> width >> height;
#ifdef FIXED
    if (!in)
        height = width;
#endif
    std::cout << width * height << '\n'; // fault: uninitialized
}
