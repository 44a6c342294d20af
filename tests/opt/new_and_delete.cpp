// allocations: 33 -> 3
// Two of those that remain are exceptions.
#include <cstdio>
#include <new>

struct Noisy {
  int id;
  explicit Noisy(int id) : id(id) {
    if (id % 4 == 3) throw id;
  }
  ~Noisy() { std::printf("~%d ", id); }
};

int main(int argc, char **) {
  for (int i = 0; i < 10; i++) {
    try {
      Noisy outer(0);
      int *unread = new int[4];
      unread[1] = i;
      delete[] unread;
      int *box = new (std::nothrow) int(i);
      int id = *box;
      delete box;
      Noisy *inner = new Noisy(id);
      delete inner;
    } catch (int id) {
      std::printf("caught %d ", id);
    }
  }
  char *large = new char[5000];
  large[0] = argc;
  std::printf("%d\n", large[0]);
  delete[] large;
}
