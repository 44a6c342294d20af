// allocations: 8 -> 6
// An address that printf turns into digits can be read back. Only %s and %n keep it to themselves.
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#pragma clang diagnostic ignored "-Wformat"

#define LEAVES(name, printing)                       \
  __attribute__((noinline)) static void name(void) { \
    char *p = malloc(32);                            \
    strcpy(p, #name);                                \
    printing;                                        \
  }

static char text[64];
char format[] = "%s";

static void describe(const char *how, ...) {
  va_list arguments;
  va_start(arguments, how);
  vsnprintf(text, sizeof text, how, arguments);
  va_end(arguments);
}

static void show(void *p) { sprintf(text, "%p", p); }

LEAVES(as_a_number, snprintf(text, sizeof text, "%#lx", p))
LEAVES(after_a_precision, sprintf(text, "%.*s%p", 0, "%s", p))
LEAVES(by_position, sprintf(text, "%2$p %1$s", "x", p))
LEAVES(by_a_changed_format, sprintf(text, format, p))
LEAVES(through_a_list, describe("%p", p))
LEAVES(in_a_callee, show(p))

int main(void) {
  format[1] = 'p';
  void (*const all[])(void) = {as_a_number, after_a_precision, by_position, by_a_changed_format, through_a_list, in_a_callee};
  for (int i = 0; i < 6; i++) {
    all[i]();
    void *p;
    sscanf(text, "%p", &p);
    puts(p);
    free(p);
  }
  char *word = malloc(8);
  int *count = malloc(sizeof *count);
  strcpy(word, "moved");
  printf("100%% %-*s%n|", 6, word, count);
  printf("%d\n", *count);
  free(word);
  free(count);
}
