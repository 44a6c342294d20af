// Exception masks, the words and callbacks of a stream, and copyfmt.
#include <iomanip>
#include <iostream>
#include <sstream>
using namespace std;

struct Throwing : streambuf {
  int underflow() override { throw runtime_error("underflow"); }
  int overflow(int) override { throw runtime_error("overflow"); }
  int sync() override { return -1; }
};

void attempt(const char *name, void (*work)(iostream &)) {
  cout << name << ':';
  for (auto mask : {ios::goodbit, ios::badbit, ios::failbit}) {
    Throwing buffer;
    iostream stream(&buffer);
    stream.exceptions(mask);
    try {
      work(stream);
    } catch (const exception &error) {
      cout << ' ' << error.what();
    }
    cout << ' ' << stream.rdstate() << ';';
  }
  cout << '\n';
}

void listen(ios::event event, ios_base &stream, int index) { cout << '<' << event << ' ' << index << ' ' << stream.iword(index) << '>'; }

int main() {
  attempt("number", [](iostream &s) { s << 1; });
  attempt("text", [](iostream &s) { s << setw(3) << "a"; });
  attempt("flush", [](iostream &s) { s.flush(); });
  attempt("copy", [](iostream &s) { s << stringstream("abc").rdbuf(); });
  attempt("int", [](iostream &s) { int n; s >> n; });
  attempt("unskipped", [](iostream &s) { int n; s >> noskipws >> n; });
  attempt("get", [](iostream &s) { s.get(); });
  attempt("peek", [](iostream &s) { s.peek(); });
  attempt("line", [](iostream &s) { string line; getline(s, line); });
  attempt("array", [](iostream &s) { char line[4]; s.getline(line, 4); });
  attempt("index", [](iostream &s) { s.iword(-2) = 1; });
  attempt("own", [](iostream &) { throw ios::failure("mine", make_error_code(errc::io_error)); });

  istringstream ended("");
  ended.get();
  try {
    ended.exceptions(ios::eofbit);
  } catch (const system_error &error) {
    cout << typeid(error).name() << ' ' << (error.code() == io_errc::stream) << ' ' << ios::failure(string("plain")).what() << '\n';
  }

  int near = ios::xalloc(), far = near + 20;
  {
    ostringstream first, second;
    first.iword(near) = 5;
    first.pword(far) = &first;
    first.iword(far) = 6;
    first.register_callback(listen, near);
    first.register_callback(listen, far);
    second.register_callback(listen, 0);
    first << hex << setfill('*') << setw(4);
    second.copyfmt(first);
    second << 255;
    second.iword(far)++;
    second.register_callback(listen, 1);
    second.imbue(locale::classic());
    cout << '\n' << second.str() << (second.pword(far) == &first) << ios::xalloc() - near << '\n';
    ostringstream third(std::move(second)), fourth;
    fourth.iword(near) = 8;
    fourth.swap(third);
    cout << second.iword(far) << third.iword(near) << fourth.iword(far) << '\n';
    ios saved(nullptr);
    saved.copyfmt(third);
    first.copyfmt(saved);
    cout << saved.bad() << first.iword(near) << first.iword(far) << '\n';
  }
  const ios::fmtflags &byReference = ios::floatfield;
  const ios::openmode *volatile byAddress = &ios::trunc;
  cout << '\n' << byReference << ' ' << *byAddress << '\n';
}
