// What the library remembers of a stream or a locale must not pass to the next one at the same address.
#include <cstdio>
#include <locale>
#include <memory>
#include <sstream>

struct Marks : std::numpunct<char> {
    explicit Marks(char point) : point(point) {}
    char do_decimal_point() const override { return point; }
    char point;
};

int main() {
    for (char point : {',', ';', '!'}) {
        auto text = std::make_unique<std::ostringstream>();
        text->imbue(std::locale(std::locale::classic(), new Marks(point)));
        *text << 1.5;
        std::puts(text->str().c_str());
    }
}
