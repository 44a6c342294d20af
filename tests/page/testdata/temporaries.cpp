#include <cstddef>
#include <stdexcept>
#include <string>
#include <vector>

extern "C" std::size_t irrun_arena_mark();
extern "C" void irrun_arena_release(std::size_t mark);

struct alignas(256) Line { char bytes[256]; };

int main() {
  std::size_t mark = irrun_arena_mark();
  new Line;
  irrun_arena_release(mark);

  std::vector<int> numbers;
  for (int i = 0; i < 9; i++) numbers.push_back(i);
  std::string text(40, 'x');
  text.replace(text.begin(), text.end(), numbers.begin(), numbers.end()); // makes a string, and destroys it
  std::vector<std::string> words(3, text);
  words.assign(5, std::string(600, 'y'));
  try {
    throw std::runtime_error("a message that is too long to lie in the string");
  } catch (const std::exception &) {
    delete new Line;
  }
}
