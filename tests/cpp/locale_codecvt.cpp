// cflags: -Wno-deprecated-declarations
// Conversions between encodings, whole and piece by piece.
#include <codecvt>
#include <cstdio>
#include <locale>

template <class Text> static void dump(const Text &text) {
    for (auto c : text) printf("%x ", unsigned(typename std::make_unsigned<decltype(c)>::type(c)));
    printf("| ");
}

template <class Facet> static void round_trip(const std::basic_string<typename Facet::intern_type> &text) {
    std::wstring_convert<Facet, typename Facet::intern_type> convert;
    try {
        std::string bytes = convert.to_bytes(text);
        dump(bytes);
        dump(convert.from_bytes(bytes));
        puts("");
    } catch (const std::range_error &e) {
        printf("%s after %zu\n", e.what(), convert.converted());
    }
}

template <class Char> static void decode(const std::codecvt<Char, char, std::mbstate_t> &facet, std::string bytes, int room) {
    std::mbstate_t state{}, other{};
    Char to[8], *to_next;
    const char *from = bytes.data(), *end = from + bytes.size(), *next;
    int result = facet.in(state, from, end, next, to, to + room, to_next);
    printf("result %d, took %td, gave %td, length %d, encoding %d, max %d, noconv %d\n", result, next - from, to_next - to,
           facet.length(other, from, end, room), facet.encoding(), facet.max_length(), facet.always_noconv());
}

template <class Char> static const std::codecvt<Char, char, std::mbstate_t> &facet_of(const std::locale &l) {
    return std::use_facet<std::codecvt<Char, char, std::mbstate_t>>(l);
}

int main() {
    round_trip<std::codecvt_utf8<wchar_t>>(L"a\u00e9\u20ac\U0001f600");
    round_trip<std::codecvt_utf8<char32_t, 0xff>>(U"a\u00e9\u20ac");
    round_trip<std::codecvt_utf8<char16_t>>(u"a\u20ac");
    round_trip<std::codecvt_utf8_utf16<char16_t>>(u"a\U0001f600");
    round_trip<std::codecvt_utf8_utf16<wchar_t>>(L"a\xd83d\xde00");
    round_trip<std::codecvt_utf16<char32_t>>(U"a\U0001f600");
    round_trip<std::codecvt_utf16<wchar_t, 0x10ffff, std::little_endian>>(L"a\u20ac");
    round_trip<std::codecvt_utf8<wchar_t, 0x10ffff, std::codecvt_mode(std::generate_header | std::consume_header)>>(L"abc");

    std::locale plain, utf8("C.UTF-8");
    decode(facet_of<char>(plain), "abc", 2);
    decode(facet_of<wchar_t>(plain), "abc", 8);
    decode(facet_of<wchar_t>(plain), "a\xc3\xa9", 8);
    decode(facet_of<wchar_t>(utf8), "a\xc3\xa9", 8);
    decode(facet_of<char16_t>(plain), "a\xf0\x9f\x98\x80", 2);
    decode(facet_of<char32_t>(plain), "a\xe2\x82", 8);
    decode(facet_of<char32_t>(plain), "ab\xff", 8);
    decode(std::codecvt_utf8<wchar_t>(), "abc", 2);
}
