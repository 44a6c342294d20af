#include <stdlib.h>
#include <string.h>

struct flags { unsigned ready : 1, level : 3, spare : 4; };

const char *days[] = {"Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun", "Mon again", "<b>day</b>"};
int total = 5;
int large[1000000];

int main(void) {
    int grid[3][4] = {{1, 2, 3, 4}, {5, 6, 7, 8}};
    struct flags flags;
    flags.level = 5;
    int partly;
    *(char *)&partly = 'A';
    char essay[400];
    memset(essay, 'e', 300);
    strcpy(essay + 300, "the end");
    large[765432] = 42;
    char *small = malloc(1);
    small = NULL;
    return 0;
}
