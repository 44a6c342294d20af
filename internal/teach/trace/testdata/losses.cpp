#include <memory>
#include <vector>

struct Part {
    int size;
    Part(int size) : size(size) {}
};

int main() {
    auto owned = std::make_unique<Part>(1);
    std::vector<Part *> parts;
    parts.push_back(new Part(2));
    owned.release(); // loses #1
    delete parts[0];
}
