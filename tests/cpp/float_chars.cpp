// cflags: -std=c++17
// std::to_chars and std::from_chars for floating point.
#include <charconv>
#include <cstdio>
#include <cstring>
#include <initializer_list>
#include <limits>

using Format = std::chars_format;

template <class... Arguments> static void write(Arguments... arguments) {
    char text[32];
    auto [end, error] = std::to_chars(text, text + sizeof text, arguments...);
    if (error == std::errc())
        printf("%.*s ", int(end - text), text);
    else
        printf("error%d@%td ", int(error), end - text);
}

template <class T> static void write_all() {
    using Limits = std::numeric_limits<T>;
    for (T x : {T(0), -T(0), T(1) / 3, T(0.001L), T(0.0001L), T(-1234.5), T(100000), T(1e6), T(123456792), T(1e23L),
                Limits::max(), Limits::min(), -Limits::infinity(), Limits::quiet_NaN()}) {
        write(x);
        for (Format format : {Format::fixed, Format::scientific, Format::general, Format::hex}) {
            write(x, format);
            write(x, format, 2);
        }
        puts("");
    }
}

template <class T> static void read(const char *text, Format format = Format::general) {
    T x = 7;
    auto [end, error] = std::from_chars(text, text + strlen(text), x, format);
    printf("'%s' took %td, error %d, %.20Lg\n", text, end - text, int(error), static_cast<long double>(x));
}

int main() {
    write_all<float>();
    write_all<double>();
#ifndef __APPLE__ // whose two processors disagree on its range
    write_all<long double>();
#endif
    for (const char *text : {"0.1", "-.5e1x", "5.", "1e", "1e+", ".", "", "-", "+1", " 1", "--1", "0x10", "1e999", "1e-999",
                             "1e-310", "-infin", "Infinity", "nan(1x)", "no"})
        read<double>(text);
    read<float>("0.1");
    read<float>("1e39");
#ifdef __GLIBCXX__
    read<long double>("0.1");
#endif
    read<double>("1e5", Format::fixed);
    read<double>("15", Format::scientific);
    for (const char *text : {"1.8p3", "a.8p", "0x1p3", "g"}) read<double>(text, Format::hex);
}
