// Each of two streams wants the other flushed first.
#include <sstream>

int main() {
  std::ostringstream first, second;
  first.tie(&second);
  second.tie(&first);
  first << 1; // fault: stack-overflow
}
