#include <cstdio>

int main() {
    FILE *file = stdout;
    return file->_IO_buf_end - file->_IO_buf_base; // error: reaches into glibc's FILE
}
