// <regex> is all templates, but it stands on the locale's facets.
#include <cstdio>
#include <regex>

int main() {
    std::string text = "Ada 1815, ALAN 1912";
    std::regex person(R"((a[[:alpha:]]+)\s(\d{4}))", std::regex::icase);
    for (std::sregex_iterator each(text.begin(), text.end(), person), end; each != end; ++each)
        printf("%s in %s\n", each->str(1).c_str(), each->str(2).c_str());
    puts(std::regex_replace(text, person, "$2: $1").c_str());
    printf("%d\n", std::regex_match("b", std::regex("[[=a=]b-c]", std::regex::collate)));
    for (const char *wrong : {"(a", "[a", "a{2,1}", "*",
#ifndef _LIBCPP_VERSION // whose older headers take it
                              "[z-a]",
#endif
                              "\\9"}) {
        try {
            std::regex{wrong};
        } catch (const std::regex_error &e) {
            printf("%d %s\n", e.code(), e.what());
        }
    }
}
