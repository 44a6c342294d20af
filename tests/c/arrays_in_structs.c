// Correct programs that pass an array's declared length, or seem to.
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct tail { int count; char text[4]; };
struct nested { long id; struct tail tail; };
struct padded { int count; char text[3]; } __attribute__((aligned(32)));
struct backed { struct tail tail; char more[32]; };
struct listed { int count; struct tail tails[2]; };
struct variant { int kind; union { int numbers[2]; struct tail tail; long wide; } as; };
union overlay { int few[2]; int many[8]; };
struct record { char code[4]; char nul; char name[8]; int values[4]; int after; int grid[2][3]; char rows[2][4]; };
struct marked { char start[0]; int first[1]; int second; };

union overlay overlay = {{1, 2}};
struct record shared;

static int offset(int value) { return value; }

static void trailing(void) {
    const char *text = "longer than declared";
    int far = offset(12);
    struct nested *nested = calloc(1, 64);
    struct padded *padded = aligned_alloc(32, 64);
    struct listed *listed = calloc(1, 64);
    struct variant *variant = calloc(1, 128);
    union overlay *pointer = &overlay;
    struct backed backed;
    strcpy(nested->tail.text, text);
    strcpy(padded->text, text);
    strcpy(backed.tail.text, text);
    strcpy(listed->tails[1].text, text);
    strcpy(variant->as.tail.text, text);
    variant->as.numbers[far] = 7;
    overlay.many[5] = 5;
    printf("%c%c%c%c%c\n", nested->tail.text[far], padded->text[far], backed.tail.text[far],
           listed->tails[1].text[far], variant->as.tail.text[far]);
    printf("%d %d\n", overlay.few[offset(5)], pointer->few[offset(5)]);
    free(nested);
    free(padded);
    free(listed);
    free(variant);
}

static void addresses(struct record *r) {
    int four = offset(4), sum = 0;
    for (int *each = r->values; each != &r->values[four]; each++)
        *each = 1;
    sum += (&r->values[four])[-1] + (r->values + four)[-2];
    memcpy(&r->values[four], r->values, 0);
    memset(r->values, 0, sizeof r->values + sizeof r->after);
    for (int i = 0; i < 6; i++)
        (&r->grid[0][0])[i] = ((int *)shared.grid)[i] + i;
    struct record *again = (struct record *)(r->name - offsetof(struct record, name));
    sum += again->grid[1][2] + ((char *)r->name)[-offset(1)] + ((char *)&shared)[offset(20)];
    struct marked marked = {.second = 2};
    printf("%d %d\n", sum, marked.start[four] + marked.first[offset(1)]);
}

static void strings(struct record *r) {
    memcpy(r->code, "ABCD", 4);
    printf("%s %zu\n", r->code, strlen(r->code));
    strcpy((char *)&shared, "whole struct");
    strcpy(&r->rows[0][0], "flat");
    strcpy(r->name - offsetof(struct record, name), "from the start");
    printf("%.4s %.*s %d\n", r->code, 4, r->code, strncmp(r->code, "from", 4));
    snprintf(r->name, 0, "%s", "nothing is written");
    int found = sscanf("7", "%d %s", &r->after, r->name);
    found += sscanf("abcdefghijk", "%8c", r->name);
    snprintf(r->name, sizeof r->name, "%s", "cut to the size");
    strncpy(r->code, "cut to the size", sizeof r->code);
    printf("%d %s %s\n", found, r->name, (char *)&shared);
}

int main(void) {
    struct record record = {0};
    trailing();
    addresses(&record);
    strings(&record);
    return 0;
}
