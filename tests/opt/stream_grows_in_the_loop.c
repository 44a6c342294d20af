// Writing to a stream in memory allocates, so the loop's block may not live across it.
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(int argc, char **argv) {
  char *text;
  size_t length, size = 100000 * (size_t)argc;
  FILE *stream = open_memstream(&text, &length);
  for (int i = 0; i < 3; i++) {
    char *row = malloc(size);
    memset(row, 'a' + i, size);
    int letter = row[size / 2];
    free(row);
    fprintf(stream, "%20000c", letter);
    fflush(stream);
  }
  fclose(stream);
  printf("%zu %c\n", length, text[length - 1]);
  free(text);
}
