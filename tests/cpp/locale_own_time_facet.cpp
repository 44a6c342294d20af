// get_time reads each field through the do_get of the program's own facet.
#include <iomanip>
#include <iostream>
#include <sstream>

struct RomanMonths : std::time_get<char> {
    iter_type do_get(iter_type at, iter_type end, std::ios_base &stream, std::ios_base::iostate &state, std::tm *time, char verb,
                     char modifier) const override {
        if (verb != 'm' || modifier != 'E') return time_get::do_get(at, end, stream, state, time, verb, modifier);
        for (time->tm_mon = -1; at != end && *at == 'I'; ++at) time->tm_mon++;
        if (time->tm_mon < 0) state |= std::ios_base::failbit;
        return at;
    }
};

int main() {
    for (auto text : {"14 III 1999", "14 3 1999", "14 II"}) {
        std::istringstream in(text);
        in.imbue(std::locale(std::locale(), new RomanMonths));
        std::tm time{};
        in >> std::get_time(&time, "%d %Em %Y");
        std::cout << time.tm_mday << ' ' << time.tm_mon << ' ' << time.tm_year << " fail " << in.fail() << " eof " << in.eof() << '\n';
    }
}
