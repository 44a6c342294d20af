// A reference to a facet is good only while some locale holds the facet.
#include <locale>

struct Comma : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
};

int main() {
    std::locale german(std::locale(), new Comma);
    auto &punct = std::use_facet<std::numpunct<char>>(german);
#ifndef FIXED
    german = std::locale::classic();
#endif
    return punct.decimal_point() != ','; // fault: use-after-free
}
