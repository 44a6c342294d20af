// cin shares its input with scanf, until the program parts the streams from C's.
#include <cstdio>
#include <iostream>
#include <string>
using namespace std;

int main() {
  int first, second;
  string word, line;
  cin >> first;
  scanf("%d", &second);
  cin >> word;
  cin.unget();
  printf("%d %d %s %c\n", first, second, word.c_str(), getchar());
  ungetc('!', stdin);
  getline(cin, line);
  char block[4] = {};
  cin.read(block, 3).unget().putback('?') >> word;
  cout << line << '|' << block << '|' << word << '|' << cin.rdbuf()->in_avail() << '\n';
  cout << cin.rdbuf() << cin.get() << cin.eof() << endl;

  cout << ios::sync_with_stdio(false) << ios::sync_with_stdio(true) << cin.good() << ' ';
  cout << "held by cout\n";
  printf("flushed by C\n");
  fflush(stdout);
  printf("held by C\n");
}
