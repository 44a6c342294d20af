// Calls the overloads of string and wstring at random, often with parts of the string itself.
// Each line sums up the contents, capacities, results, exceptions and allocations of one family.
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>

#ifndef ROUNDS
#define ROUNDS 150
#endif

static unsigned long long state = 1, digest;

static size_t below(size_t limit) {
    state = state * 6364136223846793005 + 1442695040888963407;
    return (state >> 33) % limit;
}

static void note(unsigned long long value) { digest = (digest ^ value) * 1099511628211 + 1; }

void *operator new(size_t size) {
    note(size);
    return malloc(size);
}
void operator delete(void *block) noexcept { free(block); }
void operator delete(void *block, size_t) noexcept { free(block); }

template <class C> struct Trial {
    typedef std::basic_string<C> S;
    S s, spare;

    // The arguments are drawn beforehand, so that their order is fixed.
    const S *other;
    const C *text;
    size_t count, index, span, otherIndex;
    typename S::iterator first, last;
    C c;

    static C character() { return below(16) ? C('a' + below(3)) : C(sizeof(C) > 1 ? 0x6100 : 0xe9); }

    static void noteString(const S &t) {
        note(t.size());
        note(t.capacity());
        for (size_t i = 0; i <= t.length(); i++) note(t[i]);
    }

    static void renew(S &t) {
        S fresh;
        for (size_t n = below(48 / sizeof(C)); n > 0; n--) fresh.push_back(character());
        t.swap(fresh);
    }

    void draw() {
        if (s.size() > 60 || !below(4)) renew(s);
        if (!below(2)) renew(spare);
        other = below(3) ? &spare : &s;
        size_t start = below(other->size() + 1);
        text = other->c_str() + start;
        count = below(other->size() - start + 1);
        index = below(s.size() + 3);
        span = below(6) ? below(8) : S::npos;
        otherIndex = below(other->size() + 3);
        first = s.begin() + below(s.size() + 1);
        last = first + below(s.end() - first + 1);
        c = character();
    }

    void construct() {
        typename S::allocator_type a = s.get_allocator();
        switch (below(13)) {
        case 0: return noteString(S(a));
        case 1: return noteString(S(*other));
        case 2: return noteString(S(*other, a));
        case 3: return noteString(S(*other, otherIndex));
        case 4: return noteString(S(*other, otherIndex, span));
        case 5: return noteString(S(*other, otherIndex, span, a));
        case 6: return noteString(S(text));
        case 7: return noteString(S(text, count));
        case 8: return noteString(S(count, c));
        case 9: return noteString(S({c, c, 'x'}));
        case 10: return noteString(S(first, last));
        case 11: return noteString(S(std::move(spare)));
        case 12: return noteString(S(std::move(spare), a));
        }
    }

    void assign() {
        switch (below(14)) {
        case 0: s = *other; break;
        case 1: s = text; break;
        case 2: s = c; break;
        case 3: s = {c, 'y'}; break;
        case 4: s = std::move(spare); break;
        case 5: s.assign(*other); break;
        case 6: s.assign(*other, otherIndex, span); break;
        case 7: s.assign(text); break;
        case 8: s.assign(text, count); break;
        case 9: s.assign(count, c); break;
        case 10: s.assign({c, 'z'}); break;
        case 11: s.assign(first, last); break;
        case 12: s.assign(std::move(spare)); break;
        case 13: s.swap(const_cast<S &>(*other)); break;
        }
    }

    void append() {
        switch (below(11)) {
        case 0: s += *other; break;
        case 1: s += text; break;
        case 2: (s += c) += c; break;
        case 3: s += {c, 'y'}; break;
        case 4: s.append(*other); break;
        case 5: s.append(*other, otherIndex, span); break;
        case 6: s.append(text); break;
        case 7: s.append(text, count); break;
        case 8: s.append(count, c); break;
        case 9: s.append({c, 'z'}); break;
        case 10: s.append(first, last); break;
        }
    }

    void noteIterator(typename S::iterator i) { note(i - s.begin()); }

    void insert() {
        switch (below(9)) {
        case 0: s.insert(index, *other); break;
        case 1: s.insert(index, *other, otherIndex, span); break;
        case 2: s.insert(index, text); break;
        case 3: s.insert(index, text, count); break;
        case 4: s.insert(index, count, c); break;
        case 5: return noteIterator(s.insert(first, c));
        case 6: return noteIterator(s.insert(first, count, c));
        case 7: return noteIterator(s.insert(first, {c, 'y'}));
        case 8: return noteIterator(s.insert(first, text, text + count));
        }
    }

    void erase() {
        switch (below(5)) {
        case 0: s.erase(index, span); break;
        case 1: if (first != s.end()) noteIterator(s.erase(first)); break;
        case 2: return noteIterator(s.erase(first, last));
        case 3: if (!s.empty()) s.pop_back(); break;
        case 4: s.clear(); break;
        }
    }

    void replace() {
        switch (below(14)) {
        case 0: s.replace(index, span, *other); break;
        case 1: s.replace(index, span, *other, otherIndex, count); break;
        case 2: s.replace(index, span, text); break;
        case 3: s.replace(index, span, text, count); break;
        case 4: s.replace(index, span, count, c); break;
        case 5: s.replace(first, last, *other); break;
        case 6: s.replace(first, last, text); break;
        case 7: s.replace(first, last, text, count); break;
        case 8: s.replace(first, last, count, c); break;
        case 9: s.replace(first, last, {c, 'y'}); break;
        case 10: s.replace(first, last, text, text + count); break;
        case 11: s.replace(first, last, const_cast<C *>(text), const_cast<C *>(text) + count); break;
        case 12: s.replace(first, last, other->begin(), other->end()); break;
        case 13: s.replace(first, last, s.begin(), last); break;
        }
    }

    void resize() {
        switch (below(4)) {
        case 0: s.resize(below(40)); break;
        case 1: s.resize(below(40), c); break;
        case 2: s.reserve(below(80)); break;
        case 3: s.shrink_to_fit(); break;
        }
    }

    void access() {
        const S &view = s;
        note(s.rend() - s.rbegin() + (view.rend() - view.rbegin()) + (s.crend() - s.crbegin()) + (s.cend() - s.cbegin()));
        if (!s.empty()) note(s.front() + 3 * s.back() + 5 * view.front() + 7 * view.back() + *s.rbegin() + *s.data());
        C copied[64] = {};
        switch (below(4)) {
        case 0: s.at(index) = c; break;
        case 1: return note(view.at(index));
        case 2: return noteString(s.substr(index, span));
        case 3: note(s.copy(copied, count, index)); return noteString(copied);
        }
    }

#define SEARCH(name) note(s.name(*other, from)), note(s.name(text, from)), note(s.name(text, from, count % 3)), note(s.name(c, from))
    void search() {
        size_t from = below(3) ? index : S::npos;
        SEARCH(find), SEARCH(rfind), SEARCH(find_first_of), SEARCH(find_last_of);
        SEARCH(find_first_not_of), SEARCH(find_last_not_of);
    }

    static void noteSign(int order) { note((order > 0) - (order < 0)); }

    void compare() {
        switch (below(6)) {
        case 0: return noteSign(s.compare(*other));
        case 1: return noteSign(s.compare(text));
        case 2: return noteSign(s.compare(index, span, *other));
        case 3: return noteSign(s.compare(index, span, *other, otherIndex, count));
        case 4: return noteSign(s.compare(index, span, text));
        case 5: return noteSign(s.compare(index, span, text, count));
        }
    }

    void concatenate() {
        noteString(s + *other), noteString(text + s), noteString(c + s), noteString(s + text), noteString(s + c);
        noteString(S(s) + S(*other)), noteString(c + S(s));
    }

    void run(const char *type, const char *family, void (Trial::*operation)()) {
        digest = 0;
        for (int round = 0; round < ROUNDS; round++) {
            draw();
            try {
                (this->*operation)();
            } catch (const std::out_of_range &e) {
                for (const char *what = e.what(); *what; what++) note(*what);
            }
            noteString(s), noteString(spare);
        }
        printf("%s %s %016llx\n", type, family, digest);
    }

#define RUN(family) run(type, #family, &Trial::family)
    void runAll(const char *type) {
        RUN(construct), RUN(assign), RUN(append), RUN(insert), RUN(erase), RUN(replace);
        RUN(resize), RUN(access), RUN(search), RUN(compare), RUN(concatenate);
    }
};

int main() {
    Trial<char>().runAll("string");
    Trial<wchar_t>().runAll("wstring");
}
