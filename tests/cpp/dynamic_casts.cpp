// Casts down and across, through repeated, virtual and private bases.
#include <cstdio>
#include <cstdlib>
#include <cxxabi.h>
#include <typeinfo>

struct A { virtual ~A() {} };
struct B : A {};
struct C : A {};
struct Other { virtual ~Other() {} };
struct Repeated : B, C, Other {};
struct Mid : virtual A {};
struct L : Mid {};
struct R : Mid {};
struct Shared : L, R {};
struct Hidden : private B, public Other {
    A *base() { return this; }
};
template <class T> struct Box {};

template <class To, class From> void cast(const char *label, From *from, const void *whole) {
    if (To *to = dynamic_cast<To *>(from))
        std::printf("%s: +%d\n", label, int(reinterpret_cast<const char *>(to) - static_cast<const char *>(whole)));
    else
        std::printf("%s: null\n", label);
}

int main() {
    Repeated repeated;
    A *second = static_cast<C *>(&repeated);
    cast<C>("down", second, &repeated);
    cast<B>("across", second, &repeated);
    cast<Repeated>("to the whole", second, &repeated);
    cast<A>("to an ambiguous base", static_cast<Other *>(&repeated), &repeated);
    cast<Mid>("to a stranger", second, &repeated);

    Shared shared;
    cast<R>("from a virtual base", static_cast<A *>(&shared), &shared);
    cast<Mid>("to either of two", static_cast<A *>(&shared), &shared);

    Hidden hidden;
    cast<B>("within a private base", hidden.base(), &hidden);
    cast<Hidden>("out of a private base", hidden.base(), &hidden);
    cast<B>("into a private base", static_cast<Other *>(&hidden), &hidden);

    try { (void)dynamic_cast<Mid &>(*second); } catch (const std::bad_cast &e) { std::puts(e.what()); }
    A *volatile none = nullptr;
    try { std::puts(typeid(*none).name()); } catch (const std::bad_typeid &e) { std::puts(e.what()); }

    for (const char *name : (const char *[]){typeid(Box<Box<const char *>>).name(), typeid(unsigned long).name(), "_Z1fi", "?"}) {
        int status;
        char *readable = abi::__cxa_demangle(name, nullptr, nullptr, &status);
        std::printf("%d %s\n", status, readable ? readable : "-");
        std::free(readable);
    }
}
