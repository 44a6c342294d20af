// File streams: modes, buffering, seeking between reads and writes, moves, and failures.
#include <cstdio>
#include <fstream>
#include <iostream>
#ifdef __GLIBCXX__
#include <ext/stdio_filebuf.h>
#endif
using namespace std;

const string path = "stream_files.txt";

string contents() {
  ifstream in(path, ios::binary);
  return string(istreambuf_iterator<char>(in), {});
}

void tryModes() {
  for (int bits = 0; bits < 64; bits++) {
    if (bits & ios::binary)
      continue;
    ofstream(path) << "0123";
    fstream file(path, ios::openmode(bits));
    cout << file.is_open() << file.get();
    file.clear();
    file << 'x' << flush;
    cout << ' ' << file.rdstate() << ' ' << contents() << (bits % 16 == 11 ? '\n' : '|');
  }
}

void mixReadsAndWrites(bool isBuffered) {
  fstream file;
  if (!isBuffered)
    file.rdbuf()->pubsetbuf(nullptr, 0);
  file.open(path, ios::in | ios::out | ios::trunc);
  file << "alpha beta gamma";
  cout << contents().size() << ' ' << file.tellp() << ' ';
  string word;
  file.seekg(0) >> word;
  cout << word << file.tellg() << ' ';
  file << "_BE";
#ifdef _LIBCPP_VERSION // which otherwise loses that
  file.flush();
#endif
  file >> word;
  cout << word << ' ';
  file.seekg(-3, ios::end).unget();
  cout << char(file.get());
  file.putback('?') >> word;
  cout << word << file.eof() << ' ';
  file.seekp(2, ios::cur) << flush;
  file.clear();
  file.seekg(0).unget();
  cout << file.rdstate() << ' ' << contents() << '\n';
}

void goPastTheBuffer() {
  ofstream out(path);
  size_t seen = 0;
  for (int i = 0; i < 4000; i++)
    if (out << i << ' ' && i % 500 == 0 && contents().size() != seen)
      cout << (seen = contents().size()) << ' ';
  out << string(2000, 'z');
  cout << contents().size() << ' ';
  out.close();
  ifstream in(path);
  cout << in.rdbuf()->in_avail() << ' ';
  long sum = 0;
  for (int n; in >> n;)
    sum += n;
  in.clear();
  static char block[30000];
  in.seekg(5).read(block, sizeof block);
  cout << sum << ' ' << in.gcount() << ' ' << in.rdstate() << '\n';
}

ofstream opened() {
  ofstream out(path);
  out << "held ";
  return out;
}

int main() {
  tryModes();
  mixReadsAndWrites(true);
  mixReadsAndWrites(false);
  goPastTheBuffer();

  ofstream first = opened(), second(std::move(first)), third;
  second << "moved ";
  third.swap(second);
  third << "swapped ";
  first = std::move(third);
  first << "assigned";
  cout << first.is_open() << second.is_open() << third.is_open() << ' ';
  first.open(path);
  cout << first.fail();
  first.close(), first.clear(), first.close();
  cout << first.fail() << ' ' << contents() << '\n';

  ifstream missing("no such file");
  cout << !missing << ' ';
  missing.open(path);
  cout << !missing << ' ' << missing.rdbuf() << '\n';

#ifdef __GLIBCXX__
  FILE *file = fopen(path.c_str(), "a");
  {
    __gnu_cxx::stdio_filebuf<char> buffer(file, ios::out);
    ostream(&buffer) << " and more";
  }
  fclose(file);
#endif
  cout << contents() << '\n';
  remove(path.c_str());

  ifstream folder(".");
  cout << folder.is_open() << folder.get() << folder.rdstate() << ' ';
  folder.clear();
  folder.exceptions(ios::badbit);
  try {
    folder.get();
  } catch (const ios::failure &failure) {
    cout << failure.what() << '\n';
  }
}
