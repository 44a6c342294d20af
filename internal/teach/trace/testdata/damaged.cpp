// Each container is spoilt through its bytes, and is mended before it is destroyed.
#include <deque>
#include <forward_list>
#include <list>
#include <map>
#include <string>
#include <vector>

int main() {
    std::vector<int> numbers{1, 2, 3};
    size_t *words = (size_t *)&numbers;
    words[1] += 4000;
    words[1] -= 8000;
    words[1] += 4000;

    std::list<int> items{1, 2, 3};
    void **first = *(void ***)&items, *second = *first;
    *first = first;
    *first = second;

    std::forward_list<int> chain{1, 2};
    first = *(void ***)&chain, second = *first;
    *first = first;
    *first = second;

    std::map<int, int> table{{1, 2}};
    words = (size_t *)&table;
    words[5] = -1;
    words[5] = 1;

    std::string text = "text";
    words = (size_t *)&text;
    words[1] = 1ul << 60;
    words[1] = 4;

    std::deque<int> line{1};
    words = (size_t *)&line;
    words[9] += 1ul << 40;
    words[9] -= 1ul << 40;
}
