// exit: 134
// Fortified copies work as the plain ones do, and abort on an overrun that stays inside a struct.
#include <stdio.h>
#include <string.h>

int main(void) {
    struct {
        char name[8], after[8];
    } record = {"", ""};
    volatile size_t room = sizeof record.name, three = 3;
    const char *volatile text = "abc";
    __builtin___memset_chk(record.name, '-', three, room);
    puts(__builtin___strcat_chk(record.name, text, room));
    puts(__builtin___strncat_chk(record.name, text, 1, room));
    puts(__builtin___memcpy_chk(record.name, text, three, room));
    puts(__builtin___memmove_chk(record.name, record.name + 1, three, room));
    puts(__builtin___stpcpy_chk(record.name, text, room) - 1);
    puts(__builtin___strncpy_chk(record.name, text, room, room));
    fflush(stdout);
    text = "12345678";
    puts(__builtin___strcpy_chk(record.name, text, room));
    return 0;
}
