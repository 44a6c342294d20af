// Names, copies and combinations of locales, and the lives of a program's own facets.
#include <clocale>
#include <cstdio>
#include <cstdlib>
#include <locale>
#include <stdexcept>
#include <typeinfo>

struct Greeting : std::locale::facet {
    static std::locale::id id;
    const char *text;
    explicit Greeting(const char *text, size_t refs = 0) : facet(refs), text(text) {}
    ~Greeting() { printf("end of %s\n", text); }
};
std::locale::id Greeting::id;

struct Comma : std::numpunct<char> {
    char do_decimal_point() const override { return ','; }
};

static void show(const char *label, const std::locale &l) {
    printf("%s: %s, classic %d, point %c, greeting %s\n", label, l.name().c_str(), l == std::locale::classic(),
           std::use_facet<std::numpunct<char>>(l).decimal_point(),
           std::has_facet<Greeting>(l) ? std::use_facet<Greeting>(l).text : "none");
}

template <class F> static void attempt(F f) {
    try {
        f();
    } catch (const std::bad_cast &e) {
        printf("bad_cast: %s\n", e.what());
    } catch (const std::runtime_error &e) {
        printf("runtime_error: %s\n", e.what());
    }
}

int main() {
    std::locale plain, utf8("C.UTF-8");
    show("default", plain);
    show("posix", std::locale("POSIX"));
    show("utf8", utf8);
    setenv("LC_ALL", "C.UTF-8", 1);
    show("environment", std::locale(""));
    printf("alike %d\n", std::locale("") == utf8);
    std::locale mixed(plain, "C.UTF-8", std::locale::ctype | std::locale::time);
    show("mixed", mixed);
    if (mixed.name() != "*") show("by its name", std::locale(mixed.name()));
    attempt([] { std::locale("no such place"); });
    attempt([] { std::locale(static_cast<const char *>(nullptr)); });
    attempt([&] { std::use_facet<Greeting>(plain); });
    attempt([&] { plain.combine<Greeting>(utf8); });

    Greeting kept("kept", 1);
    {
        std::locale hello(plain, new Greeting("hello")), comma(hello, new Comma), copy = hello;
        show("hello", hello);
        show("comma", comma);
        printf("equal %d %d\n", copy == hello, comma == hello);
        show("numeric only", std::locale(plain, comma, std::locale::numeric));
        show("all but numeric", std::locale(comma, plain, std::locale::numeric));
        printf("combined: %s\n", std::use_facet<Greeting>(plain.combine<Greeting>(comma)).text);
        hello = hello;
        copy = hello = std::locale(hello, &kept);
        show("replaced", copy);
        show("was global", std::locale::global(comma));
    }
    show("global", std::locale());
    std::locale::global(utf8);
    printf("C has %s\n", setlocale(LC_ALL, nullptr));
    std::locale::global(std::locale::classic());
    printf("C has %s\n", setlocale(LC_ALL, nullptr));
}
