// Streams and strings carry a record's padding, and objects that the library constructs in fresh memory are whole.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <fstream>
#include <iomanip>
#include <iostream>
#include <locale>
#include <memory>
#include <sstream>
#include <string>
#include <unistd.h>

struct Record {
    char grade;
    int score;
    char name[20];
};

static void *(*volatile fresh)(size_t) = malloc;

// Takes one character at a time.
struct Counter : std::streambuf {
    int count = 0;
    int overflow(int) override { return ++count; }
};

static void send(std::ostream &to, const char *bytes) {
    for (int i = 0; i < 400; i++) // past the end of any buffer
        to.write(bytes, sizeof(Record));
    for (size_t i = 0; i < sizeof(Record); i++) {
        to.put(bytes[i]) << bytes[i];
        to.rdbuf()->sputc(bytes[i]);
    }
    to.flush();
}

static void receive(std::istream &from) {
    Record record;
    from.ignore(2);
    from.peek();
    from.get();
    from.ignore(sizeof record - 3);
    from.read(reinterpret_cast<char *>(&record), sizeof record);
    std::cout << record.grade << ' ' << record.score << ' ' << record.name << '\n';
}

static void records(const char *bytes) {
    auto memory = std::make_unique<std::stringstream>();
    send(*memory, bytes);
    receive(*memory);

    char path[] = "/tmp/recordsXXXXXX";
    close(mkstemp(path));
    auto file = std::make_unique<std::fstream>(path);
    std::remove(path);
    *file << memory->str() << memory->rdbuf();
    send(*file, bytes);
    file->seekg(0);
    receive(*file);

    Counter counter;
    std::ostream counted(&counter);
    send(counted, bytes);
    std::cout << counter.count << '\n';

    std::freopen("/dev/null", "w", stderr);
    std::cerr.write(bytes, sizeof(Record)) << memory->str();
}

static void strings(const char *bytes) {
    std::string text(bytes, sizeof(Record));
    for (size_t i = 0; i < sizeof(Record); i++)
        (text += bytes[i]).append(1, bytes[i]);
    text.insert(0, bytes, 8).replace(8, 2, bytes, 8).reserve(500);
    std::string other = "B" + text;
    other.swap(text);
    std::cout << text.size() << ' ' << (text.compare(other) > 0) << ' ' << text.find('A') << '\n';
}

static void facets() {
    auto *masks = new std::ctype<char>::mask[std::ctype<char>::table_size];
    std::memcpy(masks, std::ctype<char>::classic_table(), 128 * sizeof *masks);
    masks[','] = std::ctype<char>::space;
    std::istringstream in("1,2.5 03/14");
    in.imbue(std::locale(in.getloc(), new std::ctype<char>(masks, true)));
    int whole;
    double real;
    auto *date = static_cast<std::tm *>(fresh(sizeof(std::tm)));
    in >> whole >> real >> std::get_time(date, "%m/%d");
    std::cout << whole << ' ' << real << ' ' << std::put_time(date, "%d %b") << '\n';
    free(date);
}

int main() {
    auto *record = static_cast<Record *>(fresh(sizeof(Record)));
    record->grade = 'A';
    record->score = 97;
    std::strcpy(record->name, "Ada");
    records(reinterpret_cast<char *>(record));
    strings(reinterpret_cast<char *>(record));
    free(record);
    facets();
}
