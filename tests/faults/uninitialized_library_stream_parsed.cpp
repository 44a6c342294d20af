// The first character after a refill decides the parse as much as any other.
#include <sstream>

int main() {
    char *digits = new char[4];
#ifdef FIXED
    digits[0] = 'x';
#endif
    std::stringstream text;
    text.write(digits, 4);
    int number;
    text >> number; // fault: uninitialized
    delete[] digits;
}
