#include "two_files.h"
int main(void) {
    free(make());
}
