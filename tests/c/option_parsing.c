// getopt and its long forms: permutation, optional arguments, abbreviations and every complaint.
#include <getopt.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

static int flag;
static const struct option options[] = {
    {"verbose", no_argument, &flag, 7},      {"version", no_argument, NULL, 'V'},     {"output", required_argument, NULL, 'o'},
    {"colour", optional_argument, NULL, 'c'}, {"color", optional_argument, NULL, 'c'}, {0},
};

enum style { SHORT, LONG, LONG_ONLY };

static void parse(enum style style, const char *spec, const char *line) {
    char copy[128], *argv[20] = {"tool"};
    int argc = 1;
    for (char *word = strtok(strcpy(copy, line), " "); word; word = strtok(NULL, " ")) argv[argc++] = word;
    printf("== %s: %s\n", spec, line);
    optind = flag = 0;
    for (;;) {
        int index = -1;
        int option = style == SHORT ? getopt(argc, argv, spec) : (style == LONG ? getopt_long : getopt_long_only)(argc, argv, spec, options, &index);
        if (option == -1) break;
        printf("[%d %s next %d long %d culprit %d]\n", option, optarg ? optarg : "-", optind, index, option == '?' || option == ':' ? optopt : 0);
    }
    for (int i = 1; i < argc; i++) printf("%s%s ", i == optind ? "|" : "", argv[i]);
    printf("flag %d\n", flag);
}

int main(void) {
    setvbuf(stdout, NULL, _IONBF, 0);
    dup2(1, 2);
    parse(SHORT, "ab:c::", "one -ab two three -cx - -c four -- -a five");
    parse(SHORT, "ab:", "-axa -: --a -b");
    parse(SHORT, ":ab:", "-x one -ab");
    parse(SHORT, "+ab:", "-a one -b two");
    parse(SHORT, "-ab:", "one -a two -- -b");
    parse(SHORT, "a", "--");
    parse(LONG, "o:", "x --verb --output=a y --out b --col --colour=red --output= -oc z");
    parse(LONG, "o:", "--ver=1 --version=1 --nothing=2 -version --output");
    parse(LONG, ":o:", "--output");
    parse(LONG_ONLY, "vxo:", "-verbose -v -vx -o a -ou b -col -q --version");
    return 0;
}
