// The quotient of the most negative int and -1 is no int.
#include <limits.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    return div(INT_MIN, -argc).rem; // fault: division-by-zero
}
