// Each of these deletes gives the size that its block was allocated with.
#include <new>
#include <string>
#include <vector>

struct Base {
    long id = 0;
    virtual ~Base() {}
};
struct Other {
    long count = 0;
    virtual ~Other() {}
};
struct Both : Base, Other {
    std::string name = "long enough to need a block of its own";
};
struct alignas(64) Wide {
    char bytes[64];
};

int main() {
    Other *second = new Both;
    delete second;
    delete[] new Both[3];
    delete[] new Both[0];
    delete new Wide;
    std::allocator<int> allocator;
    allocator.deallocate(allocator.allocate(0), 0);
    std::wstring wide(100, L'x');
    wide.append(300, L'y');
    wide.resize(20);
    wide.shrink_to_fit();
}
