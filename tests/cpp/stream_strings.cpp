// cflags: -std=c++20
// The positions of a stringbuf in each mode, as it grows, and as it is moved.
#include <iostream>
#include <sstream>
#include <vector>
using namespace std;

struct Exposed : stringbuf {
  using stringbuf::stringbuf;
  long room() { return epptr() - pbase(); }
};

void seekEverywhere(ios::openmode mode, const char *text) {
  cout << mode << ':';
  for (auto which : {ios::in, ios::out, ios::in | ios::out})
    for (auto from : {ios::beg, ios::cur, ios::end})
      for (int offset : {-1, 0, 2}) {
        stringbuf buffer(text, mode);
        buffer.sbumpc();
        buffer.sputc('X');
        cout << ' ' << buffer.pubseekoff(offset, from, which);
        buffer.sputc('Y');
        cout << buffer.str() << (mode & ios::in ? buffer.sgetc() : EOF);
      }
  cout << '\n';
}

template <class Stream> void moveAround(const string &text) {
  Stream first, other("other");
  first << text << hex;
  first.seekp(1);
  Stream second(std::move(first));
  second << 255;
  first << "again";
  second.swap(other);
  second << 'O';
  other << 254;
  cout << first.str() << ' ' << second.str() << ' ';
  first = std::move(other);
  first << '!';
  cout << first.view() << ' ' << other.str().size() << ' ' << first.tellp() << ' ';
  string taken = std::move(first).str();
  cout << taken << ' ' << first.str().size() << '\n';
}

int main() {
  for (auto mode : {ios::in, ios::out, ios::in | ios::out, ios::out | ios::ate, ios::in | ios::out | ios::app})
    for (auto text : {"", "abcd"})
      seekEverywhere(mode, text);

  Exposed growing;
  for (long i = 0, room = -1; i < 3000; growing.sputc('a' + i++ % 26))
    if (room != growing.room())
      cout << (room = growing.room()) << ' ';
  cout << growing.str().size() << ' ' << growing.in_avail() << '\n';

  for (string text : {"short", "long enough to live on the heap"}) {
    moveAround<ostringstream>(text);
    moveAround<stringstream>(text);
  }

  vector<istringstream> many;
  for (int i = 0; i < 5; i++) {
    many.emplace_back("skip " + to_string(i));
    many.back().ignore(4);
  }
  for (int n; auto &each : many)
    each >> n, cout << n << each.gcount();

  stringstream both;
  string word;
  both << "ping ", both >> word, cout << ' ' << word;
  both << "pong", both >> word, cout << word << both.eof();
  both.clear(), both.str(string("new text")), both << "N", both.get(), both.putback('M'), both >> word;
  cout << ' ' << word << '\n';

  char lent[8] = "1234567";
  stringstream borrowed;
  borrowed.rdbuf()->pubsetbuf(lent, 4);
  borrowed << "ab";
  cout << lent << ' ' << borrowed.str() << '\n';

  stringbuf left("left"), right(std::move(left));
  left = stringbuf("a temporary of some length");
  left.swap(right);
  cout << left.str() << ' ' << right.str() << '\n';
}
