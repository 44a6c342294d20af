// The state and the count that each way of reading leaves, at every edge of the input.
#include <complex>
#include <iomanip>
#include <iostream>
#include <iterator>
#include <limits>
#include <sstream>
using namespace std;

void show(const char *name, initializer_list<const char *> inputs, void (*read)(istream &)) {
  for (const char *input : inputs) {
    istringstream in(input);
    cout << name << ": ";
    read(in);
    cout << " state " << in.rdstate() << " count " << in.gcount() << " width " << in.width() << " left " << in.rdbuf()->in_avail() << '\n';
  }
}

template <class T> void extract(istream &in) {
  T value = T(9);
  in >> value;
  cout << value;
}

char text[8];

int main() {
  auto lines = {"", "\n", "ab", "ab\ncd", "abc", "abc\n", "abcdef", "  a b"};
  show("get", {"", "\xff"}, [](istream &in) { cout << in.get(); });
  show("get text", lines, [](istream &in) { in.get(text, 4), cout << text; });
  show("getline", lines, [](istream &in) { in.getline(text, 4), cout << text; });
  show("getline to", {"a\xe9z"}, [](istream &in) { in.getline(text, 8, '\xe9'), cout << text; });
  show("get buffer", lines, [](istream &in) { in.get(*cout.rdbuf()); });
  show("line", lines, [](istream &in) { string line = "old"; getline(in, line), cout << line; });
  show("word", lines, [](istream &in) { string word = "old"; in >> word, cout << word; });
  show("short word", lines, [](istream &in) { string word; in >> setw(3) >> word, cout << word; });
  show("array", lines, [](istream &in) { in >> setw(4) >> text, cout << text; });
  show("ignore one", {"", "a"}, [](istream &in) { in.ignore(); });
  show("ignore", lines, [](istream &in) { in.ignore(3); });
  show("ignore to", lines, [](istream &in) { in.ignore(3, '\n'); });
  show("ignore line", lines, [](istream &in) { in.ignore(numeric_limits<streamsize>::max(), '\n'); });
  show("read", {"", "ab", "abc", "abcd"}, [](istream &in) { in.read(text, 3); });
  show("readsome", {"", "ab", "abcd"}, [](istream &in) { cout << in.readsome(text, 3); });
  show("peek", {"", "a"}, [](istream &in) { cout << in.peek(); });
  show("unget", {"", "a", "1"}, [](istream &in) { int n; in >> n, in.unget(); });
  show("putback", {"a", "b"}, [](istream &in) { in.get(), in.putback('a'); });
  show("ws", {"", " \t\n", " a"}, [](istream &in) { in >> ws; });
  show("seek", {"", "1", "12 3"}, [](istream &in) { int n; in >> n, cout << in.tellg() << ' ', in.seekg(1), cout << in.tellg(); });
  show("sync", {""}, [](istream &in) { cout << in.sync(); });
  show("all", {"", " a b"}, [](istream &in) { in >> cout.rdbuf(); });
  show("char", {" ", " a"}, [](istream &in) { char c = '?'; in >> c, cout << c; });
  show("noskipws", {" 1"}, [](istream &in) { extract<int>(in >> noskipws); });
  show("hex", {"0x1f", "zz"}, [](istream &in) { extract<unsigned>(in >> hex); });
  show("short", {"", "-3x", "99999"}, extract<short>);
  show("int", {"x", "+4 ", "-99999999999"}, extract<int>);
  show("bool", {"1", "2"}, extract<bool>);
  show("float", {".5e1f", "1e99"}, extract<float>);
  show("long double", {"2.5"}, extract<long double>);
  show("complex", {"", "1", "(2)", "( 3 , 4 ) ", "(5;", "(6,7", "(6,7]", "(x", "x"}, extract<complex<double>>);
  show("iterator", {"1 2 3", "4 x"}, [](istream &in) { copy(istream_iterator<int>(in), {}, ostream_iterator<int>(cout)); });
  show("buffer iterator", {"", "a b"}, [](istream &in) { cout << string(istreambuf_iterator<char>(in), {}); });
}
