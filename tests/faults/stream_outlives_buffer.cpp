// A stream is written to after the stream that lent it a buffer is gone.
#include <sstream>

int main() {
  auto *owner = new std::ostringstream;
  std::ostream borrower(owner->rdbuf());
  delete owner;
  borrower << 1; // fault: use-after-free
}
