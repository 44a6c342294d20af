// macos: no
// libstdc++ 16's std::print stores its text straight into the buffer of glibc's FILE, as this does.
// The writes past stdio show that the buffer is flushed when it would be natively.
#include <algorithm>
#include <cstdio>
#include <cstring>
#include <stdio_ext.h>
#include <string>
#include <unistd.h>

void print(FILE *file, const std::string &text) {
    flockfile(file);
    if (file->_IO_write_ptr == file->_IO_buf_end) __overflow(file, EOF);
    for (size_t done = 0; done < text.size();) {
        size_t count = std::min<size_t>(text.size() - done, file->_IO_buf_end - file->_IO_write_ptr);
        memcpy(file->_IO_write_ptr, &text[done], count);
        file->_IO_write_ptr += count;
        done += count;
        if (file->_IO_write_ptr == file->_IO_buf_end) fflush_unlocked(file);
    }
    funlockfile(file);
}

int main() {
    FILE *file = tmpfile();
    fputs("held ", file);
    for (int i = 0; i < 1500; i++) {
        print(file, std::to_string(i));
        putc_unlocked(' ', file);
    }
    printf("written %ld, pending %zu\n", lseek(file->_fileno, 0, SEEK_CUR), __fpending(file));
    print(file, std::string(10000, '-'));
    printf("written %ld, at %ld\n", lseek(file->_fileno, 0, SEEK_CUR), ftell(file));
    char start[16] = {};
    rewind(file);
    fread(start, 1, 15, file);
    fclose(file);

    print(stdout, start);
    write(stdout->_fileno, "unbuffered first\n", 17);
    putchar('\n');
    memcpy(stdout->_IO_write_ptr, "at exit\n", 8);
    stdout->_IO_write_ptr += 8;
}
