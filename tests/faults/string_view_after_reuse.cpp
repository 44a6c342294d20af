// A view outlives its string's buffer, which then goes to another string.
#include <iostream>
#include <string>
#include <string_view>

int main() {
    std::string book = "A History of Lighthouses";
    std::string_view title = book;
#ifndef FIXED
    std::string().swap(book);
#endif
    std::string other = "The Care of Garden Ponds";
    std::cout << title << '\n'; // fault: use-after-free
}
