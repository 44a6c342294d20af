// A program's own buffers and streams hear the same virtual calls as natively.
#include <cstdio>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>
#include <typeinfo>
using namespace std;

struct Tracing : streambuf {
  const char *input = " 12 word rest\nline";
  int overflow(int c) override { return printf("<%c>", c), c; }
  streamsize xsputn(const char *text, streamsize count) override { return printf("[%.*s]", int(count), text), count; }
  int sync() override { return printf("(sync)"), 0; }
  int underflow() override { return *input ? *input : EOF; }
  int uflow() override { return *input ? (printf("^"), *input++) : EOF; }
  int pbackfail(int c) override { return printf("(back %d)", c), *--input; }
  void imbue(const locale &) override { printf("(imbue)"); }
  pos_type seekoff(off_type by, ios::seekdir from, ios::openmode mode) override { return printf("(by %ld %d %d)", by, from, mode), 7; }
  pos_type seekpos(pos_type to, ios::openmode mode) override { return printf("(to %ld %d)", long(to), mode), -1; }
};

struct Small : streambuf {
  char in[3], out[4];
  int fills = 0;
  Small() { setp(out, out + sizeof out); }
  int underflow() override {
    if (fills == 4)
      return EOF;
    for (char &c : in)
      c = '1' + fills;
    in[2] = fills++ % 2 ? ' ' : '0';
    return setg(in, in, in + 3), *in;
  }
};

struct Lines : stringbuf {
  int sync() override { return printf("{%s}", str().c_str()), str(""), 0; }
};

struct Shouting : filebuf {
  int overflow(int c) override { return printf("(overflow %d)", c), filebuf::overflow(c); }
};

struct Logger : private Lines, public ostream {
  Logger() : ostream(this) {}
  ~Logger() { puts("~Logger"); }
};

struct Padding {
  virtual ~Padding() { puts("~Padding"); }
  long unused[3];
};

template <class Stream> struct Extended : Padding, Stream {
  Extended() : Stream("stream_derived.txt", ios::in | ios::out | ios::trunc) { *this << "made " << 1; }
  string note = "a note that needs memory of its own";
};

template <class Stream> void castAndDelete(ios_base *state) {
  auto *out = dynamic_cast<ostream *>(state);
  printf("%s %d %d %ld\n", typeid(*state).name(), !!dynamic_cast<istream *>(out), !!dynamic_cast<Stream *>(state), long(out->tellp()));
  delete state;
}

struct Point { int x, y; };

ostream &operator<<(ostream &out, Point at) {
  if (ostream::sentry ready{out})
    out.rdbuf()->sputc('0' + at.x);
  return out;
}

istream &operator>>(istream &in, Point &at) {
  if (istream::sentry ready{in})
    at.x = in.rdbuf()->sbumpc() - '0';
  return in;
}

int main() {
  Tracing tracing;
  iostream both(&tracing);
  both << "text" << 42 << setw(4) << "ab" << setw(4) << 7 << string("s") << 'c' << setw(1) << 'd' << endl << unitbuf << Point{1, 2} << nounitbuf;
  both.imbue(locale::classic());
  printf("%ld", long(both.tellp()));
  both.seekg(3, ios::end).seekg(5);
  printf("%d\n", both.fail());
  both.clear();

  Point at;
  int number;
  string word, line;
  char rest[8] = {};
  both >> at >> number >> word;
  getline(both.unget().putback('r'), line).read(rest, 7);
  printf(" %d %d %s %s %s %d\n", at.x, number, word.c_str(), line.c_str(), rest, both.rdstate());

  Small small;
  iostream limited(&small);
  limited >> number >> word;
  limited << "abc" << 12;
  printf("%d %s %.4s %d\n", number, word.c_str(), small.out, limited.rdstate());

  {
    Logger log;
    istringstream in("1");
    log << "first " << 1.5 << flush << "tied";
    in.tie(&log);
    in >> number;
  }
  {
    Shouting file;
    file.open("stream_derived.txt", ios::out);
    ostream(&file).put('a') << "b" << flush << "c";
  }
  puts("");

  castAndDelete<stringstream>(new Extended<stringstream>);
  castAndDelete<fstream>(new Extended<fstream>);
  castAndDelete<fstream>(new Extended<ostringstream>);
  castAndDelete<iostream>(new stringstream("x"));
  castAndDelete<ofstream>(new ofstream);
  delete static_cast<ostream *>(new fstream);
  delete static_cast<streambuf *>(new stringbuf(line + line + line + line));
  printf("%s %s\n", typeid(*cout.rdbuf()).name(), typeid(wistringstream).name());
  remove("stream_derived.txt");
}
