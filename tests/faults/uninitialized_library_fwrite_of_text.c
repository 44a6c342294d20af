// A row of a board is printed with one cell never drawn.
#include <stdio.h>

int main(void) {
    char row[10]; // origin: here
    for (int i = 0; i < 8; i++)
        row[i] = '.';
#ifdef FIXED
    row[8] = '.';
#endif
    row[9] = '\n';
    fwrite(row, 1, sizeof row, stdout); // fault: uninitialized
}
