// only: libc++
// macos: yes
// cflags: -std=c++23
// What libc++'s buffers do in their own way: a filebuf's arrays and conversions, positions that carry a state,
// what cin puts back, and how far input looks ahead.
#include <cstdio>
#include <cstring>
#include <fstream>
#include <iostream>
#include <sstream>
using namespace std;

const char *path = "stream_buffers_of_libcxx.txt";

string contents() { return (ostringstream() << ifstream(path).rdbuf()).str(); }

// Doubling writes each character twice, and counts them in the last byte of its state.
struct Doubling : codecvt<char, char, mbstate_t> {
  int width;
  explicit Doubling(int width) : width(width) {}
  static char &counter(mbstate_t &state) { return reinterpret_cast<char *>(&state + 1)[-1]; }
  result do_out(mbstate_t &state, const char *from, const char *end, const char *&next, char *to, char *limit, char *&filled) const override {
    for (next = from, filled = to; next != end && limit - filled >= 2; counter(state)++)
      *filled++ = *next, *filled++ = *next++;
    return next == end ? ok : partial;
  }
  result do_in(mbstate_t &state, const char *from, const char *end, const char *&next, char *to, char *limit, char *&filled) const override {
    for (next = from, filled = to; end - next >= 2 && filled != limit; next += 2, counter(state)++)
      *filled++ = *next;
    return next == end ? ok : partial;
  }
  result do_unshift(mbstate_t &, char *to, char *, char *&filled) const override { return filled = to, noconv; }
  int do_length(mbstate_t &state, const char *, const char *, size_t count) const override { return counter(state) += count, 2 * count; }
  int do_encoding() const noexcept override { return width; }
  bool do_always_noconv() const noexcept override { return false; }
};

int counterAt(streampos at) {
  mbstate_t state = at.state();
  return Doubling::counter(state);
}

void convert(int width, char *array, int size) {
  fstream file;
  if (size >= 0)
    file.rdbuf()->pubsetbuf(array, size);
  file.imbue(locale(locale::classic(), new Doubling(width)));
  file.open(path, ios::in | ios::out | ios::trunc);
  file << "one two three four " << 5;
  string first, second, third;
  file.seekg(0) >> first;
  streampos mark = file.tellg();
  file >> second >> third;
  fstream moved(std::move(file));
  moved.seekg(mark) >> third;
  cout << first << second << third << ' ' << mark << ' ' << counterAt(mark) << ' ' << moved.seekg(1, ios::cur).fail();
  moved.clear();
  moved.imbue(locale::classic());
  moved >> first;
  cout << ' ' << first << ' ' << contents() << '\n';
}

struct Exposed : filebuf {
  long behind() { return gptr() - eback(); }
  long ahead() { return egptr() - gptr(); }
};

void readInSmallPieces() {
  ofstream(path) << "abcdefghijklmnopqrstuvwxyz";
  Exposed first, second;
  first.pubsetbuf(nullptr, 0);
  first.open(path, ios::in);
  for (int i = 0; i < 9; i++)
    cout << char(first.sbumpc()) << first.behind() << first.ahead() << ' ';
  first.swap(second);
  while (second.sungetc() != EOF)
    cout << char(second.sgetc());
  cout << ' ' << second.sputbackc('?') << ' ' << first.is_open() << ' ' << second.pubseekoff(0, ios::cur) << '\n';
}

struct Marking : streambuf {
  pos_type seekoff(off_type by, ios::seekdir, ios::openmode) override {
    pos_type at = 40 + by;
    mbstate_t state{};
    Doubling::counter(state) = 9;
    return at.state(state), at;
  }
  pos_type seekpos(pos_type to, ios::openmode mode) override { return cout << to << ' ' << counterAt(to) << ' ' << mode << '\n', to; }
};

struct Counting : streambuf {
  int underflow() override { return putchar('?'), 'x'; }
  int uflow() override { return putchar('^'), 'x'; }
  int overflow(int c) override { return putchar('<'), c; }
  streamsize xsputn(const char *, streamsize count) override { return putchar('['), count; }
};

int main() {
  char array[20];
  convert(2, nullptr, -1);
  convert(0, nullptr, -1);
  convert(2, nullptr, 0);
  convert(2, array, sizeof array);
  readInSmallPieces();

  Marking marking;
  istream marked(&marking);
  marked.seekg(marked.tellg());

  Counting counting;
  iostream counted(&counting);
  counted.get(array, 3).ignore(2).get(array, 1).clear();
  counted.write("", 0) << stringstream("abc").rdbuf();
  putchar('\n');

  cin.get();
  cin.putback('1').putback('2');
  cout << char(getchar()) << char(cin.get()) << cin.unget().fail() << ' ' << cin.tellg() << ' ' << cout.tellp() << ' ';
  wcout << L"wide " << flush << L'é';
  cout << wcout.rdstate() << ' ' << char(wcin.get()) << (clog.rdbuf() == cerr.rdbuf()) << '\n';

  {
    Exposed derived;
    derived.open(path, ios::out);
    ostream out(&derived);
    ostringstream text;
    cout << !!__get_ostream_file(out) << !!__get_ostream_file(text) << !!__get_ostream_file(counted)
         << (__get_ostream_file(cerr) == stderr) << ofstream(path, ios::noreplace).is_open();
    print(out, "{:>4}", 12);
  }
  println(cout, "{}", contents());
  remove(path);
}
