#include <array>
#include <deque>
#include <forward_list>
#include <list>
#include <map>
#include <memory>
#include <optional>
#include <queue>
#include <set>
#include <stack>
#include <string>
#include <string_view>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <variant>
#include <vector>

struct Point { int x, y; };
struct Team { std::string name; std::vector<int> scores; };

void sequences() {
    std::vector<int> numbers{1, 2, 3};
    numbers.push_back(4);
    numbers.pop_back();
    numbers[1] = 20;
    numbers.resize(40, 7);
    numbers[33] = 5;
    numbers.clear();
    std::vector<std::vector<int>> grid(2, std::vector<int>(3));
    grid[1][2] = 6;
    grid[0].pop_back();
    std::vector<bool> bits(70);
    bits[2] = bits[66] = true;
    std::list<Point> points{{1, 2}, {3, 4}};
    points.push_front({5, 6});
    points.back().y = 9;
    points.reverse();
    std::forward_list<long double> chain{1.5, 2.5};
    chain.push_front(0.5);
    std::deque<int> line(300, 1);
    line.push_front(2);
    line[200] = 3;
    line.erase(line.begin(), line.begin() + 150);
    std::stack<int> pile;
    pile.push(8);
    std::queue<std::string> waiting;
    waiting.push("first");
    std::array<int, 3> fixed{7, 8, 9};
}

void tables() {
    std::map<std::string, int> ages{{"bob", 2}, {"cy", 3}};
    ages["al"] = 1;
    ages["bob"]++;
    ages.erase("cy");
    std::multiset<int> bag{3, 1, 3};
    std::map<int, Point> squares;
    for (int i = 0; i < 14; i++)
        squares[i * 5 % 14] = {i, i * i};
    std::unordered_map<char, std::vector<int>> places;
    places['a'].push_back(1);
    places['b'].push_back(2);
    std::unordered_set<int> seen{4, 5};
}

void texts() {
    std::string text = "a text that is too long to lie in the string itself";
    text[0] = 'A';
    std::string_view view = text;
    text[2] = 'T';
    text = "short";
    std::string essay(500, 'e');
    essay[450] = '!';
    std::vector<Team> teams{{"a name that needs a block of its own", {1, 2}}};
    teams[0].name[0] = 'A';
    teams[0].scores.push_back(3);
}

void others() {
    auto shared = std::make_shared<Point>(Point{1, 2});
    std::weak_ptr<Point> weak = shared;
    auto again = shared;
    again.reset();
    std::optional<int> maybe;
    maybe = 5;
    maybe.reset();
    std::optional<std::string> word = "word";
    std::variant<int, std::string> either = 3;
    either = "three";
    std::tuple<int, char> both{1, 'c'};
}

int main() {
    sequences();
    tables();
    texts();
    others();
}
