#include <map>
#include <memory>
#include <string>
#include <vector>

struct Shape { virtual ~Shape() = default; int id = 1; };
struct Circle : Shape { double radius = 2.5; };

int main() {
    std::string text = "too long to lie in the string";
    text[0] = 'T';
    std::vector<int> numbers{1, 2, 3};
    numbers.pop_back();
    int *second = &numbers[1];
    std::map<std::string, Shape *> shapes;
    shapes["round"] = new Circle;
    auto shared = std::make_shared<int>(7);
    auto again = shared;
    numbers.resize(30);
    second = nullptr;
    new std::vector<int>(2, 9);
    delete shapes["round"];
    return 0;
}
