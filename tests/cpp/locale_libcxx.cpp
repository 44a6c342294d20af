// only: libc++
// macos: yes
// cflags: -Wno-deprecated-declarations
// Where libc++'s facets go their own way, and the parts of them that a program has compiled into it.
#include <codecvt>
#include <iomanip>
#include <iostream>
#include <locale>
#include <sstream>
#include <typeinfo>

using std::cout, std::ios;

struct Grouped : std::numpunct<char> {
    std::string sizes = "\3";
    std::string do_grouping() const override { return sizes; }
};

// Each text is read by the library's num_get, and then by one whose stages alone are the library's.
template <class T> static void read(const std::locale &l, ios::fmtflags flags, std::initializer_list<std::string> texts) {
    static struct : std::num_get<char, const char *> {} inlined;
    for (auto &text : texts) {
        std::istringstream in(text);
        in.imbue(l);
        in.flags(flags);
        T value{}, again{};
        in >> value;
        ios::iostate state{};
        const char *stop = inlined.get(text.data(), text.data() + text.size(), in, state, again);
        cout << text << " -> " << value << " state " << in.rdstate() << " left " << in.rdbuf()->in_avail();
        cout << (value == again && state == in.rdstate() && (*stop ? *stop : EOF) == in.rdbuf()->sgetc() ? "\n" : " differs\n");
    }
}

template <class T> static void write(const std::locale &l, ios::fmtflags flags, T value) {
    static struct : std::num_put<char, char *> {} inlined;
    std::ostringstream out;
    out.imbue(l);
    out.flags(flags);
    out << std::setfill('*') << std::setw(14) << value;
    char text[64] = {};
    cout << out.str() << " width " << out.width(14);
    inlined.put(text, out, '*', value);
    cout << (text == out.str() ? "\n" : " differs\n");
}

struct Starred : std::num_put<char> {
    iter_type do_put(iter_type out, std::ios_base &, char, unsigned long value) const override { return *out++ = "-*"[value]; }
};

static void read_time(const char *text, const char *format) {
    static struct : std::time_get_byname<char, const char *> {
        using time_get_byname::time_get_byname;
    } inlined("C");
    std::istringstream in(text);
    std::tm t{}, again{};
    ios::iostate state;
    in >> std::get_time(&t, format);
    inlined.get(text, text + strlen(text), in, state, &again, format, format + strlen(format));
    cout << std::put_time(&t, "%F %T %w %j %") << " state " << in.rdstate();
    cout << (state == in.rdstate() && !memcmp(&t, &again, 8 * sizeof(int)) ? "\n" : " differs\n");
}

template <class F> static void attempt(F f) {
    try {
        f();
    } catch (const std::runtime_error &e) {
        cout << e.what() << '\n';
    }
}

int main() {
    auto *punct = new Grouped;
    std::locale plain, grouped(plain, punct), utf8("C.UTF-8");
    read<double>(plain, ios::dec, {"1.5f", "2cm", "3kg", "0x1.8p1 ", "1e+", "1e5-3", "-.5.", "e5", "inf", "1e999", "1e-320"});
    read<double>(grouped, ios::dec, {"1,234.5,", "12,34", "1,234e2,"});
    read<long>(grouped, ios::dec, {"1,234;", ",123", "1,,234", "123,", "-99999999999999999999"});
    read<long>(grouped, ios::fmtflags{}, {"0x1,fff", "077", "0x"});
    read<long>(grouped, ios::hex, {"-0x1f", "fg", "1x"});
    read<bool>(plain, ios::dec, {"2", "1", "x"});
    read<bool>(plain, ios::boolalpha, {"true", "falsetto", "tr"});
    write(plain, ios::boolalpha, true);
    write(plain, ios::showpos, true);
    write(plain, ios::fixed | ios::uppercase, 1 / 0.0);
    write(plain, ios::floatfield | ios::internal, 1.5);
    write(grouped, ios::oct | ios::showbase, 0777L);
    write(grouped, ios::hex | ios::showbase | ios::internal, 0xabcdefL);
    write(grouped, ios::fixed | ios::left, -1234.5);
    punct->sizes = "\2\1";
    write(grouped, ios::dec, 123456L);
    cout.imbue(std::locale(plain, new Starred));
    cout << true << false << '\n';
    cout.imbue(plain);

    read_time("2024-02-29", "%F %T");
    read_time("Thu feb 29 23:59:60 2024", "%c");
    read_time("12:30:00 am", "%r");
    read_time("365 6 68%", "%j %w %y%%");
    read_time("32", "%d");
    read_time("3", "%Om");
    struct : std::time_put_byname<wchar_t, wchar_t *> {
        using time_put_byname::time_put_byname;
    } put("C");
    std::tm epoch{};
    wchar_t wide[16] = {};
    put.put(wide, cout, ' ', &epoch, 'B');
    cout << std::wstring_convert<std::codecvt_utf8<wchar_t>>().to_bytes(wide) << '\n';

    for (auto &l : {plain, utf8}) {
        auto &order = std::use_facet<std::collate<char>>(l);
        const char a[] = "\xe9", b[] = "z\0z";
        cout << typeid(order).name() << ' ' << order.compare(a, a + 1, b, b + 3) << ' ' << order.transform(b, b + 3).size() << ' '
             << std::isalpha(L'\u00e9', l) << std::isspace(L'\t', l) << std::isalpha('\xe9', l) << std::ispunct('!', l) << '\n';
    }
    for (auto &l : {std::locale("POSIX"), std::locale(plain, utf8, std::locale::none), std::locale(plain, "C", std::locale::time)})
        cout << l.name() << ' ' << (l == plain) << '\n';
    cout << std::isalpha(L'\u00e9', std::locale(plain, utf8, std::locale::ctype))
         << std::isalpha(L'\u00e9', std::locale(plain, utf8, std::locale::all & ~std::locale::ctype)) << '\n';
    for (auto category : {std::locale::ctype, std::locale::monetary, std::locale::numeric, std::locale::time})
        attempt([&] { std::locale(plain, "nowhere", category); });
    attempt([] { std::locale(std::locale(), new std::codecvt_byname<wchar_t, char, std::mbstate_t>("nowhere")); });
    std::locale(plain, new std::time_get_byname<wchar_t>("C"));
}
