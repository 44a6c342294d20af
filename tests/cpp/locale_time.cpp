// std::put_time, std::get_time and the facets behind them.
#include <iomanip>
#include <iostream>
#include <locale>
#include <sstream>

static void show(const std::tm &t, std::istream &in, std::ios::iostate state) {
    std::cout << t.tm_year << '-' << t.tm_mon << '-' << t.tm_mday << ' ' << t.tm_hour << ':' << t.tm_min << ':' << t.tm_sec
              << " state " << state << " next " << in.rdbuf()->sgetc() << '\n';
}

static void read(const char *text, const char *format) {
    std::istringstream in(text);
    std::tm t{};
    in >> std::get_time(&t, format);
    show(t, in, in.rdstate());
}

template <class Member> static void extract(const char *text, Member member) {
    std::istringstream in(text);
    std::tm t{};
    std::ios::iostate state{};
    (std::use_facet<std::time_get<char>>(in.getloc()).*member)(in, {}, in, state, &t);
    std::cout << t.tm_wday << ' ';
    show(t, in, state);
}

int main() {
    std::time_t instant = 1700000000;
    std::tm t = *std::gmtime(&instant);
    std::cout << std::put_time(&t, "%F %T|%c|%a %B %e, %I%p|%Ey %Od %j %Z %%|") << '\n';
    std::wostringstream wide;
    wide << std::put_time(&t, L"%A \u00e9 %D");
    for (wchar_t c : wide.str()) std::cout << (c < 128 ? char(c) : '?');
    std::cout << '\n';

    read("2024-02-29 13:05:59", "%Y-%m-%d %H:%M:%S");
    read("2024-2-9T", "%Y-%m-%d");
    read("17 march  1999!", "%d %B %Y");
    read("Jun 5", "%b %e");
    read("Junk", "%b");
    read("2024-13-01", "%Y-%m-%d");
    read("2024/01/01", "%Y-%m-%d");
    read("12:", "%H:%M");
    read("07:08:09 PM.", "%r");
    read("01/02/68 23:59", "%D %R");

    using Get = std::time_get<char>;
    extract("10:20:30 ", &Get::get_time);
    extract("12/31/99", &Get::get_date);
    extract("Thursday,", &Get::get_weekday);
    extract("Sep ", &Get::get_monthname);
    extract("1987", &Get::get_year);
    extract("05 ", &Get::get_year);
    std::cout << std::use_facet<Get>(std::locale()).date_order() << '\n';

    std::wistringstream in(L"03 May");
    in >> std::get_time(&t, L"%d %b");
    std::cout << t.tm_mday << ' ' << t.tm_mon << ' ' << in.rdstate() << '\n';
}
