// Records with padding and half-filled names may be sent anywhere as they are, and read back.
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/uio.h>
#include <unistd.h>

struct record {
    char grade;
    int score;
    char name[20];
};

static void *(*volatile fresh)(size_t) = malloc;

static void send(FILE *to, const void *data, size_t size) {
    fwrite(data, size, 1, to);
    fflush(to);
    write(fileno(to), data, size);
    writev(fileno(to), &(struct iovec){(void *)data, size}, 1);
}

int main(void) {
    struct record *record = fresh(sizeof *record), copy;
    record->grade = 'A';
    record->score = 0x41424344; // which looks like text
    strcpy(record->name, "Ada");

    FILE *file = tmpfile();
    for (size_t i = 0; i < sizeof *record; i++)
        fputc(((char *)record)[i], file);
    send(file, record, sizeof *record);
    send(file, record->name + 4, 16);
    rewind(file);
    fread(&copy, sizeof copy, 1, file);
    printf("%c %x %s\n", copy.grade, copy.score, copy.name);
    fclose(file);

    char room[64];
    file = fmemopen(room, sizeof room, "w");
    printf("%zu\n", fwrite(record, sizeof *record, 1, file));
    fclose(file);

    freopen("/dev/null", "w", stderr);
    send(stderr, record, sizeof *record);
    send(stderr, record, 8);

    struct record expected = *record;
    printf("%d\n", __atomic_compare_exchange(record, &expected, &copy, 0, __ATOMIC_SEQ_CST, __ATOMIC_SEQ_CST));
    free(record);
}
