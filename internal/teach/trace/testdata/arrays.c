#include <stdlib.h>
#include <string.h>

struct flags { unsigned ready : 1, level : 3; int delta : 4; };
struct entry { char name[40]; short counts[12]; struct flags flags; };

int main(void) {
    int grid[20][30];
    grid[19][29] = 1;
    memset(grid[3], 0, 5 * sizeof grid[0]);
    grid[5][20] = 2;
    memcpy(grid[4], grid[19], sizeof grid[0]);
    struct entry entries[30] = {0};
    strcpy(entries[25].name, "twenty-five");
    entries[25].counts[11] = 3;
    entries[29].flags.level = 5;
    memset(entries + 10, -1, 20 * sizeof *entries);
    struct flags flags;
    flags.level = 2;
    flags.delta = -3;
    int partly;
    *(char *)&partly = 'A';
    for (int i = 0; i < 2; i++) {
        int fresh[12];
        fresh[11 - i] = i;
    }
}
