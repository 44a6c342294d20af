#include <map>
#include <string>
#include <vector>

int main() {
    std::map<int, int> squares;
    std::vector<std::string> words(12, "word");
    std::vector<bool> bits(90);
    std::string accents;
    for (int i = 0; i < 200; i++) { accents += "é"; if (i < 150) squares[i] = i * i; }
    squares.erase(145);
    words[11] = accents;
    words[11] += "!";
    bits[77] = true;
    return 0;
}
