#include <stdio.h>

int main(void) {
  char text[] = "</script><img>"; // <!-- </script><img>
  puts(text);
}
