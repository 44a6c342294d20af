#define _GNU_SOURCE
#include <regex.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

int main(void) {
  char *own = malloc(24);
  char *copy = strdup("made by the library");
  char *pages = mmap(NULL, 3 * 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  char *low = sbrk(100);
  char *after = malloc(40);
  munmap(pages + 4096, 4096);
  sbrk(-60);
  regex_t pattern;
  regcomp(&pattern, "a+", 0);
  regfree(&pattern);
  munmap(pages, 3 * 4096);
  free(after);
  free(copy);
  free(own);
  return !low;
}
