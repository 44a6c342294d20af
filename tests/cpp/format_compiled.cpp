// cflags: -std=c++17
// With libstdc++ 16's headers, C++20's std::format is a call of the library. These are its types as
// that version lays them out, so that any headers will do. The output is from that version.
// only: libstdc++
#include <cmath>
#include <cstdio>
#include <cstring>
#include <locale>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

template <class Char> struct Sink {
    Char *buffer = small;
    size_t size = 7;
    Char *next = small;
    Char small[7];
    std::basic_string<Char> text;
    virtual void overflow() {
        text.append(buffer, next);
        next = buffer;
    }
};

struct Context {
    unsigned long packed;
    const void *arguments;
    void *sink;
    std::locale locale;
    bool hasLocale;
};

struct Parse {
    const char *begin, *end;
    int numbering;
    size_t nextID, count;
};

struct Handle {
    const void *object;
    void (*format)(Parse &, Context &, const void *);
};

void *formatTo(void *, std::string_view, Context &) asm(
    "_ZNSt8__format15__do_vformat_toIcLj1EEENS_10_Sink_iterIT_EES3_St17basic_string_viewIS2_St11char_traitsIS2_EERSt20basic_format_contextIS3_S2_E");
void *formatTo(void *, std::wstring_view, Context &) asm(
    "_ZNSt8__format15__do_vformat_toIwLj1EEENS_10_Sink_iterIT_EES3_St17basic_string_viewIS2_St11char_traitsIS2_EERSt20basic_format_contextIS3_S2_E");

struct alignas(16) Value {
    char bytes[16];
};

struct Argument {
    Value value{};
    unsigned char kind;
    template <class T> Argument(unsigned char kind, T from) : kind(kind) { memcpy(value.bytes, &from, sizeof from); }
    Argument(bool from) : Argument(1, from) {}
    Argument(char from) : Argument(2, from) {}
    Argument(wchar_t from) : Argument(2, from) {}
    Argument(int from) : Argument(3, from) {}
    Argument(unsigned from) : Argument(4, from) {}
    Argument(long long from) : Argument(5, from) {}
    Argument(unsigned long long from) : Argument(6, from) {}
    Argument(float from) : Argument(7, from) {}
    Argument(double from) : Argument(8, from) {}
    Argument(long double from) : Argument(9, from) {}
    Argument(const char *from) : Argument(10, from) {}
    Argument(const wchar_t *from) : Argument(10, from) {}
    Argument(std::string_view from) : Argument(11, from) {}
    Argument(void *from) : Argument(12, from) {}
    Argument(Handle from) : Argument(13, from) {}
    Argument(__int128 from) : Argument(14, from) {}
};

struct German : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
    char do_thousands_sep() const override { return '.'; }
    std::string do_grouping() const override { return "\3"; }
    std::string do_truename() const override { return "wahr"; }
};

template <class Char> std::basic_string<Char> format(const Char *text, const std::vector<Argument> &arguments) {
    Sink<Char> sink;
    Context context{arguments.size() << 4, arguments.data(), &sink, std::locale(std::locale(), new German), true};
    Value values[12];
    if (arguments.size() <= 12) {
        context.packed = arguments.size();
        context.arguments = values;
        for (size_t i = 0; i < arguments.size(); i++) {
            values[i] = arguments[i].value;
            context.packed |= (unsigned long)arguments[i].kind << (4 + 5 * i);
        }
    }
    formatTo(&sink, text, context);
    sink.overflow();
    return sink.text;
}

void show(const char *text, const std::vector<Argument> &arguments) {
    try {
        printf("[%s]\n", format(text, arguments).c_str());
    } catch (const std::runtime_error &error) {
        printf("%s: %s\n", text, error.what());
    }
}

// It takes the next argument for a ?, and throws for a !.
void formatName(Parse &parse, Context &context, const void *name) {
    if (*parse.begin == '!') throw std::range_error("the formatter threw");
    for (; *parse.begin == '?'; parse.begin++) parse.nextID++;
    formatTo(context.sink, static_cast<const char *>(name), context);
}

int main() {
    show("{{{}}} {} {} {} {} {}", {1, true, 'c', "text", std::string_view("viewed", 4), (void *)0xbeef});
    show("{1:*^7}|{0:<5}|{0:>5}|{1:+}|{1: }|{0:05}|{0:>05}", {-12, 34u});
    show("{:#b} {:#o} {:#o} {:#X} {:#010x} {:c}", {5, 8, 0, 255, -255, 65});
    show("{} {} {}", {-9223372036854775807LL - 1, ~0ULL, -((__int128)1 << 100)});
    show("{:d} {:#x} {:6}|{:3}|{:010P}", {true, '\xc8', false, 'x', (void *)0xbeef});
    show("{} {} {} {} {} {}", {0.1f, 0.1, 0.1L, 1e21, 100000.0, -0.0});
    show("{0:e} {0:.2f} {0:G} {0:a} {0:.1A} {0:.3} {0:+012.1f} {1:a}", {1234.5678, 5e-324});
    show("{0:#} {0:#.0e} {0:#g} {0:#.3} {1:#g} {2:#.3g}", {2.0, 0.0, 0.00012});
    show("{0:08} {0:+F} {1:<5}|", {INFINITY, -NAN});
    show("{:L} {:012.2Lf} {:L} {:#Lx} {:L}", {1234567, -1234.5, true, 0x12345, 1e21});
    show("{:{}.{}f}|{:.{}}", {3.14159, 8, 2u, "abcdef", 3LL});
    show("{0:é^9}|{0:.3}|{1:4}|{1:.1}|{2:>4}", {"日本語", "e\u0301a", "👩‍👩‍👦"});
    show("{13}{0}{12:>3}", {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, "last"});
    Handle name{"a {{name}}", formatName};
    show("{:?}, {}", {name, 1, 2});
    show("{:!}", {name});
    for (auto text : {"{", "}", "a{0", "{0}{}", "{2}", "{01}", "{x}", "{:q}", "{:.2}", "{:00}", "{:70000}", "{:{}}", "{:c}"})
        show(text, {300, -1});
    for (auto text : {"{:+}", "{1:#}", "{2:.}", "{2:05}", "{2:{0}}"}) show(text, {true, 'c', "text"});
    for (wchar_t c : format(L"{:日>4}{:.2}{:3}{:.1f}", {7, L"日本", L'日', 2.25})) printf("%x ", c);
    puts("");
}
