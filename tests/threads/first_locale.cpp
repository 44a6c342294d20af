// Whichever thread first needs a locale, a facet or a table, the others may use it with no race.
#include <cstdio>
#include <cwchar>
#include <locale>
#include <sstream>
#include <thread>

struct Own : std::locale::facet {
    static std::locale::id id;
};
std::locale::id Own::id;

static void work(int *result) {
    std::stringstream text;
    text.imbue(std::locale(std::locale("C.UTF-8"), new Own));
    text << 20 << ' ' << 1.5;
    double half;
    text >> *result >> half;
    struct : std::time_get<wchar_t, const wchar_t *> {} get;
    const wchar_t *month = L"September";
    std::ios::iostate state{};
    std::tm time{};
    get.get_monthname(month, month + wcslen(month), text, state, &time);
    *result += time.tm_mon + std::isalpha(L'\u00e9', text.getloc()) + std::isalpha('a', std::locale());
}

int main() {
    int first, second;
    std::thread one(work, &first), other(work, &second);
    one.join();
    other.join();
    printf("%d %d\n", first, second);
}
