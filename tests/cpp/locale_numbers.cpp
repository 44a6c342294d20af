// Streams follow a program's own numpunct, num_put and num_get.
#include <iomanip>
#include <iostream>
#include <iterator>
#include <locale>
#include <sstream>

template <class Char> struct German : std::numpunct<Char> {
    Char do_decimal_point() const override { return ','; }
    Char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\3"; }
    std::basic_string<Char> do_truename() const override { return {'j', 'a'}; }
};

struct Bracketed : std::num_put<char> {
    template <class T> iter_type wrap(iter_type out, std::ios_base &ios, char fill, T value) const {
        *out++ = '[';
        out = num_put::do_put(out, ios, fill, value);
        *out++ = ']';
        return out;
    }
    iter_type do_put(iter_type out, std::ios_base &ios, char fill, long v) const override { return wrap(out, ios, fill, v); }
    iter_type do_put(iter_type out, std::ios_base &ios, char fill, double v) const override { return wrap(out, ios, fill, v); }
    iter_type do_put(iter_type out, std::ios_base &ios, char fill, long double v) const override { return wrap(out, ios, fill, v); }
};

struct Doubling : std::num_get<char> {
    iter_type do_get(iter_type in, iter_type end, std::ios_base &ios, std::ios::iostate &state, long &v) const override {
        in = num_get::do_get(in, end, ios, state, v);
        v *= 2;
        return in;
    }
};

template <class T> static void read(const std::locale &l, const char *text) {
    std::istringstream in(text);
    in.imbue(l);
    T value{};
    in >> std::boolalpha >> value;
    std::cout << text << " -> " << value << " state " << in.rdstate() << '\n';
}

int main() {
    std::locale plain, german(std::locale(plain, new German<char>), new German<wchar_t>);
    auto &punct = std::use_facet<std::numpunct<char>>(plain);
    std::cout << punct.thousands_sep() << punct.grouping().size() << punct.truename() << punct.falsename() << '\n';

    std::cout.imbue(german);
    std::cout << -1234567 << ' ' << std::fixed << 98765.4321 << std::defaultfloat << ' ' << std::boolalpha << true << false << '\n';
    std::wostringstream wide;
    wide.imbue(german);
    wide << std::setw(10) << 1234.5 << std::boolalpha << true;
    for (wchar_t c : wide.str()) std::cout << char(c);

    std::cout.imbue(std::locale(plain, new Bracketed));
    std::cout << '\n' << std::setw(4) << 7 << short(-1) << 8u << 0.5f << 2.25L << std::hex << -1 << std::dec << '\n';
    std::cout.imbue(std::locale(german, new Bracketed));
    std::cout << std::internal << std::setw(12) << -1234567 << std::left << std::setw(9) << 1234.5 << '\n';
    std::cout.imbue(plain);

    read<int>(german, "1.234.567");
    read<int>(german, "12.34");
    read<double>(german, "1.234,5 m");
    read<bool>(german, "ja");
    std::locale doubling(plain, new Doubling);
    read<int>(doubling, "21");
    read<short>(doubling, "20000 ");
    read<unsigned>(doubling, "21");

    std::istringstream in("3.5;");
    std::ios::iostate state{};
    double x;
    std::cout << *std::use_facet<std::num_get<char>>(plain).get(in, {}, in, state, x) << state;
    std::use_facet<std::num_put<char>>(plain).put(std::cout, std::cout, ' ', x);

    // With other iterators the facets are compiled into the program.
    struct Put : std::num_put<char, char *> {} put;
    struct Get : std::num_get<char, const char *> {} get;
    char text[32] = {};
    in.imbue(german);
    char *end = put.put(text, in, ' ', 12345.5);
    get.get(text, end, in, state, x);
    std::cout << ' ' << text << ' ' << x << ' ' << state << std::endl;
}
