// The standard streams with buffers of their own, and a redirection that lasts until exit.
#include <iostream>
#include <string>
#include <cstdio>
using namespace std;

struct Last : streambuf {
  int sync() override { return puts("flushed at exit"), 0; }
};

int main() {
  ios::sync_with_stdio(false);
  cin.tie(nullptr);
  int count;
  cin >> count;
  for (string name; count-- > 0;) {
    double value;
    cin >> name >> value;
    cout << name << '=' << value * 2 << '\n';
  }
  for (string line; getline(cin >> ws, line);)
    cout << '[' << line << "]\n";
  cout << (cerr.rdbuf() == clog.rdbuf()) << '\n';
  clog.rdbuf(new Last);
}
