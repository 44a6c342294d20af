// getline is told of more room than the array has.
#include <sstream>

int main() {
  std::istringstream in("more than four");
  char line[4];
#ifdef FIXED
  in.getline(line, sizeof line);
#else
  in.getline(line, 80); // fault: out-of-bounds
#endif
  return line[0] != 'm';
}
