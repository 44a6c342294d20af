static int square(int n) {
  {
    int inner = n;
    n *= inner;
  }
  int result = n;
  return result;
}

int main(void) { return square(0); }
