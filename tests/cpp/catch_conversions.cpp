// What a handler accepts: bases, pointers, qualifiers, null and pointers to members.
#include <cstdio>

struct Top { int id = 1; virtual ~Top() {} };
struct Left : virtual Top { int left = 2; };
struct Right : virtual Top { int right = 3; };
struct Diamond : Left, Right {};
struct One : Top {};
struct Two : Top {};
struct Twice : One, Two {};
struct Secret : private Top {};
struct Fields { int a, b; void method() {} };
enum class Colour { red, green };
void plain() {}
void quiet() noexcept {}

template <class Handler, class Thrown> void attempt(const char *label, Thrown value) {
    try {
        throw value;
    } catch (Handler) {
        std::printf("%s: caught\n", label);
    } catch (...) {
        std::printf("%s: passed\n", label);
    }
}

int main() {
    try { throw Diamond(); } catch (Right &r) { std::printf("right %d id %d\n", r.right, r.id); }
    try { throw Diamond(); } catch (Top &t) { std::printf("id %d\n", t.id); }
    Diamond diamond;
    try { throw &diamond; } catch (Right *r) { std::printf("same %d\n", r == static_cast<Right *>(&diamond)); }
    try { throw static_cast<Diamond *>(nullptr); } catch (Top *t) { std::printf("null %d\n", !t); }
    try { throw nullptr; } catch (int Fields::*member) { std::printf("null member %d\n", !member); }
    try { throw nullptr; } catch (void (Fields::*method)()) { std::printf("null method %d\n", !method); }
    try { throw &Fields::b; } catch (const int Fields::*member) { std::printf("b %d\n", Fields{4, 5}.*member); }
    try { throw "text"; } catch (const char *text) { std::puts(text); }

    int number = 0, *pointer = &number;
    attempt<Top &>("ambiguous base", Twice());
    attempt<Top *>("ambiguous null", static_cast<Twice *>(nullptr));
    attempt<Top &>("private base", Secret());
    attempt<long>("int as long", 1);
    attempt<int>("enum as int", Colour::green);
    attempt<Colour>("enum", Colour::green);
    attempt<const int *>("adds const", pointer);
    attempt<int *>("drops const", static_cast<const int *>(pointer));
    attempt<void *>("to void", pointer);
    attempt<void *>("const to void", static_cast<const int *>(pointer));
    attempt<const int **>("unsafe const", &pointer);
    attempt<const int *const *>("safe const", &pointer);
    attempt<Top **>("base at depth", static_cast<One **>(nullptr));
    attempt<int *>("nullptr", nullptr);
    attempt<void *>("function to void", &plain);
    attempt<void (*)()>("drops noexcept", &quiet);
    attempt<void (*)() noexcept>("adds noexcept", &plain);
}
