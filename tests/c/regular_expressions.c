// regex.h: both syntaxes, every flag, the offsets of groups, and each kind of mistake in a pattern.
#include <regex.h>
#include <stdio.h>

enum { BASIC = 0, ERE = REG_EXTENDED };

static void show(const char *text) {
    for (; *text; text++) printf(*text == '\n' ? "\\n" : *text & 0x80 ? "?" : "%c", *text);
}

static void search(const char *pattern, int syntax, const char *text, int flags) {
    regex_t regex;
    regmatch_t groups[8];
    show(pattern);
    int status = regcomp(&regex, pattern, syntax);
    if (status != 0) {
        char message[64];
        size_t size = regerror(status, &regex, message, sizeof message);
        printf(": %d, %s (%zu)\n", status, message, size);
        return;
    }
    printf(" in ");
    show(text);
    if (regexec(&regex, text, regex.re_nsub + 2, groups, flags) == REG_NOMATCH)
        printf(": no match");
    else
        for (size_t i = 0; i < regex.re_nsub + 2; i++) printf(" (%d,%d)", groups[i].rm_so, groups[i].rm_eo);
    puts("");
    regfree(&regex);
}

static void matches(void) {
    search("a|ab|abc", ERE, "xabcd", 0);
    search("(a|ab)(c|bcd)(d*)", ERE, "abcd", 0);
    search("^([a-z]+)@([a-z.]+)$", ERE, "ann@example.org", 0);
    search("(a)|(b)", ERE, "b", 0);
    search("(ab){2,3}c?", ERE, "abababab", 0);
    search("a{,2}b{2}c{1,}", ERE, "aaabbcc", 0);
    search("(|a)(a?)", ERE, "a", 0);
    search("(^|,)x", ERE, "ax,x", 0);
    search("", ERE, "a", 0);
    search("a)", ERE, "a)", 0);
    search("\\(a*\\)b\\{2\\}\\|c\\+", BASIC, "aabb", 0);
    search("*a+(b)^$x", BASIC, "*a+(b)^$x", 0);
    search("[]a-c-]+[^]x]", ERE, "x]b-y", 0);
    search("[[:upper:][:digit:]]+[[.-.]][[=a=]][\\]", ERE, "aB7-a\\", 0);
    search("\\b\\w+\\s\\S\\W", ERE, "- a_1 x.", 0);
    search("\\d", ERE, "1d", 0);
    search("a..z", ERE, "a\xc3\xa9z", 0);
}

static void options(void) {
    search("ab[c-e][^f]", ERE | REG_ICASE, "ABDF aBeg", 0);
    search("\\d", ERE | REG_ICASE, "dD", 0);
    search("^b.*$", ERE, "a\nb\nc", 0);
    search("^a.*$", ERE, "a\nb\nc", 0);
    search("^b.*$", ERE | REG_NEWLINE, "a\nb\nc", 0);
    search("a[^x]", ERE | REG_NEWLINE, "a\nab", 0);
    search("^a", ERE, "a", REG_NOTBOL);
    search("^a", ERE | REG_NEWLINE, "a\na", REG_NOTBOL);
    search("a$", ERE, "a", REG_NOTEOL);

    regex_t regex;
    regmatch_t range = {2, 5};
    const char unended[5] = {'b', 'a', 0, 'b', 'b'};
    regcomp(&regex, "b+$", ERE);
    int status = regexec(&regex, unended, 1, &range, REG_STARTEND);
    printf("in a range: %d (%d,%d)\n", status, range.rm_so, range.rm_eo);
    regfree(&regex);

    regcomp(&regex, "(a*)*b", ERE | REG_NOSUB);
    status = regexec(&regex, "aab", 1, &range, 0);
    printf("without groups: %d (%d,%d) %d\n", status, range.rm_so, range.rm_eo, regexec(&regex, "a", 0, NULL, 0));
    regfree(&regex);
}

static void mistakes(void) {
    const char *patterns[] = {
        "[", "[a", "[[.ab.]]", "[[.ab.]", "[[:word:]]", "a\\", "(a)\\2", "(a", "a{1", "a{1\\}", "a{2,1}", "a{x}",
        "a{99999}", "[z-a]", "[a-[:digit:]]", "*a", "a|+", "^*",
    };
    for (size_t i = 0; i < sizeof patterns / sizeof *patterns; i++) search(patterns[i], ERE, "", 0);
    search("a\\)", BASIC, "", 0);
    search("a**", BASIC, "", 0);

    char cut[5];
    size_t size = regerror(REG_NOMATCH, NULL, cut, sizeof cut);
    printf("%s %zu %zu\n", cut, size, regerror(REG_ESPACE, NULL, NULL, 0));
}

int main(void) {
    matches();
    options();
    mistakes();
}
