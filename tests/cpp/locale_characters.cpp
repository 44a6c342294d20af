// The ctype and collate facets, narrow and wide.
#include <algorithm>
#include <cstdio>
#include <locale>
#include <sstream>
#include <vector>

using Base = std::ctype_base;

struct CommasAreSpace : std::ctype<char> {
    static const mask *make() {
        mask *table = new mask[table_size];
        std::copy_n(classic_table(), table_size, table);
        table[','] |= space;
        return table;
    }
    CommasAreSpace() : ctype(make(), true) {}
};

struct Shouting : std::ctype<char> {
    char do_widen(char c) const override { return toupper(c); }
    const char *do_widen(const char *from, const char *end, char *to) const override {
        std::transform(from, end, to, [this](char c) { return do_widen(c); });
        return end;
    }
};

struct Backwards : std::collate<char> {
    int do_compare(const char *a, const char *a_end, const char *b, const char *b_end) const override {
        return -collate::do_compare(a, a_end, b, b_end);
    }
};

template <class Char> static void classify(const std::locale &l, std::basic_string<Char> text) {
    auto &type = std::use_facet<std::ctype<Char>>(l);
    Char *first = &text[0], *last = first + text.size();
    Base::mask masks[16];
    char narrow[17] = {};
    type.is(first, last, masks);
    for (size_t i = 0; i < text.size(); i++)
        printf("%x/%d/%x/%d ", masks[i], std::isalpha(text[i], l), int(std::toupper(text[i], l)), type.narrow(text[i], '?'));
    printf("\ndigit at %td, no letter at %td\n", type.scan_is(Base::digit, first, last) - first,
           type.scan_not(Base::alpha, first, last) - first);
    type.toupper(first, last);
    type.tolower(first, first + 1);
    type.narrow(first, last, '?', narrow);
    type.widen("xy", "xy" + 2, first);
    printf("%s %d %d %d\n", narrow, int(text[1]), int(type.widen('z')), int(type.widen('\xe9')));

    auto &order = std::use_facet<std::collate<Char>>(l);
    printf("compare %d %d, hash %ld, same %d\n", order.compare(first, last, first, last - 1),
           order.compare(first, last, first + 1, last), order.hash(first, last), order.transform(first, last) == text);
}

int main() {
    std::locale plain;
    classify<char>(plain, "Ab 7,\t");
    classify<wchar_t>(plain, L"Ab\u00e9 7\u03b1");
    classify<wchar_t>(std::locale("C.UTF-8"), L"Ab\u00e9 7\u03b1");
    classify<wchar_t>(std::locale(plain, new std::ctype_byname<wchar_t>("C.UTF-8")), L"A\u00e9");

    std::istringstream in("1,22,,three");
    in.imbue(std::locale(plain, new CommasAreSpace));
    int a, b;
    std::string c;
    in >> a >> b >> c;
    printf("%d %d %s\n", a, b, c.c_str());

    in.imbue(std::locale(plain, new Shouting));
    printf("%c%c\n", in.widen('o'), in.widen('h'));

    std::vector<std::string> words{"b", "ab", "c", "B"};
    for (auto &order : {plain, std::locale(plain, new Backwards)}) {
        std::sort(words.begin(), words.end(), order);
        for (auto &word : words) printf("%s ", word.c_str());
    }
    puts("");
}
