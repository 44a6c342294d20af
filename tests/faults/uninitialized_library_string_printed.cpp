// A character that was never set goes through a string and a string stream before it is printed.
#include <iostream>
#include <sstream>
#include <string>

int main() {
    int score = 40;
    char grade; // origin: here
#ifdef FIXED
    grade = 'F';
#endif
    if (score >= 50)
        grade = 'P';
    std::string text = "mark: ";
    text += grade;
    std::ostringstream line;
    line << text << '\n';
    std::cout << line.str(); // fault: uninitialized
}
