// Inserters, padding, manipulators, and the order of output among cout and printf.
#include <complex>
#include <cstdio>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <sstream>
#include <vector>
using namespace std;

struct Early {
  Early() { cout << "before main\n"; }
  ~Early() { cout << "after main\n"; }
} early;

ostream &stars(ostream &out) { return out << "***"; }
ios &dotted(ios &state) { return state.fill('.'), state; }

int main() {
  cout << "one ";
  printf("two ");
  cout.put('3').write(" four\n", 6);
  cout << true << ' ' << (short)-5 << ' ' << (unsigned short)65535 << ' ' << -7 << ' ' << 8u << ' ' << -9L << ' ' << 10ULL << ' '
       << 1.5f << ' ' << 2.25 << ' ' << 3.125L << ' ' << (void *)0 << ' ' << (const void *)0x1234 << endl;
  cout << hex << (short)-1 << ' ' << -1 << ' ' << -1L << oct << ' ' << -1 << dec << '\n';
  cout << (signed char)'s' << (unsigned char)'u' << (const signed char *)"S" << (const unsigned char *)"U" << '\xe9' << ends << '\n';
  cout << setw(6) << "ab" << '|' << left << setw(6) << string("cd") << '|' << setw(3) << 'e' << '|' << setw(1) << "long" << '|';
  cout << internal << setfill('0') << setw(7) << -42 << setw(4) << "x" << right << dotted << setw(4) << 1 << setw(-3) << "y" << stars << '\n';
  cout << setbase(16) << setiosflags(ios::showbase | ios::uppercase) << 255 << resetiosflags(ios::uppercase) << ' ' << 255
       << setbase(3) << ' ' << 255 << noshowbase << dec << setprecision(3) << ' ' << 3.14159 << boolalpha << ' ' << false << '\n';
  cout << setw(16) << complex<double>(1.23456, -2) << complex<float>(0.5f, 1) << showpos << complex<long double>(3, 4) << noshowpos << '\n';
  cout << cout.width() << ' ' << cout.precision() << ' ' << cout.fill() << ' ' << cout.flags() << '\n';

  vector<int> numbers{1, 2, 3};
  copy(numbers.begin(), numbers.end(), ostream_iterator<int>(cout, ", "));
  string word = "through the buffer\n";
  copy(word.begin(), word.end(), ostreambuf_iterator<char>(cout));

  istringstream source("all of it\n"), empty;
  cout << source.rdbuf();
  ostringstream sink;
  sink << empty.rdbuf();
  cout << sink.rdstate() << ' ';
  sink.clear();
  sink << (streambuf *)nullptr;
  cout << sink.rdstate() << ' ';
  sink << 1;
  cout << sink.rdstate() << ' ';
  sink.clear();
#ifdef __GLIBCXX__ // libc++ crashes
  const char *volatile none = nullptr;
  sink << none;
#endif
  cout << sink.rdstate() << '\n';

  ostringstream captured;
  streambuf *console = cout.rdbuf(captured.rdbuf());
  cout << "caught " << 12;
  cout.rdbuf(nullptr);
  cout << "lost";
  bool wasBad = cout.bad();
  cout.rdbuf(console);
  ostream alias(console);
  alias << captured.str() << ' ' << wasBad << ' ' << (cerr.tie() == &cout) << (cin.tie() == &cout) << (clog.tie() == nullptr)
        << bool(cerr.flags() & ios::unitbuf) << endl;
}
