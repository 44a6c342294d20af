// The wide streams, and files that a facet converts.
#include <clocale>
#include <codecvt>
#include <complex>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <sstream>
using namespace std;

const char *path = "stream_wide.txt";

int main() {
  setlocale(LC_ALL, "C.UTF-8");
#ifdef _LIBCPP_VERSION // which converts by the stream's locale, and not by C's
  wcout.imbue(locale("C.UTF-8"));
#endif
  wcout << L"wide é " << "narrow " << L'€' << 'c' << setfill(L'·') << setw(6) << 42 << setw(4) << wstring(L"ß") << complex<float>(1, 2) << endl;

  int number;
  wstring word, line;
  wcin >> number >> word;
  getline(wcin.unget(), line);
  wcout << number << word << word.size() << L'|' << line << L'|' << (wcin.get() == WEOF) << wcin.eof() << L'\n';

  wstringstream text;
  for (int i = 0; i < 300; i++)
    text << L"λ" << i << L' ';
  wchar_t letter, array[4];
  text.seekg(-10, ios::end) >> letter >> number >> setw(4) >> array;
  wstringstream moved(std::move(text));
  wistringstream skipped(L"ab;c");
  wcout << wchar_t(skipped.ignore(9, L';').get());
  wcout << letter << number << array << ' ' << moved.tellg() << ' ' << moved.str().size() << ' ' << moved.rdbuf() << '\n';

  locale utf8(locale::classic(), new codecvt_utf8<wchar_t>);
  {
    wofstream out;
    out.imbue(utf8);
    out.open(string(path));
    for (int i = 0; i < 3000; i++)
      out << L"€ü" << i << L'\n';
    wcout << out.tellp() << ' ';
  }
  wfstream file(path);
  file.imbue(utf8);
  int lines = 0;
  wfstream::pos_type middle;
  while (getline(file, line))
    if (++lines == 2000)
      middle = file.tellg();
  file.clear();
  file.seekg(middle) >> setw(1) >> word;
  file << L'π';
  file.seekg(middle) >> line;
  wcout << lines << ' ' << streamoff(middle) << ' ' << word << ' ' << line << ' ' << file.seekg(1, ios::cur).fail() << '\n';
  file.close();

  wifstream ascii(path);
  ascii.exceptions(ios::badbit);
  try {
    ascii >> word;
  } catch (const ios::failure &failure) {
    wcout << failure.what() << '\n';
  }
  wofstream plain(path);
  plain << L"ascii " << 7 << flush;
  wcout << plain.good() << wifstream(path).rdbuf() << '\n';
  remove(path);
}
