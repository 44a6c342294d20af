// setenv, putenv, unsetenv and clearenv keep environ in step, also when the program replaces it.
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

extern char **environ;

static void show(void) {
    for (char **entry = environ; entry && *entry; entry++) printf("%s ", *entry);
    puts("|");
}

int main(int argc, char **argv, char **envp) {
    printf("%d\n", envp == environ);
    clearenv();
    show();
    setenv("AB", "1", 0);
    setenv("A", "", 0);
    const char *before = getenv("AB");
    setenv("AB", "2=3", 1);
    printf("%s '%s' %d\n", before, getenv("A"), getenv("") == NULL);
    char *lent = strdup("LENT=x");
    putenv(lent);
    lent[5] = 'y';
    show();
    putenv("A");
    int result = setenv("B=", "", 1);
    printf("%d %d %d\n", result, errno == EINVAL, unsetenv(""));
    show();
    unsetenv("LENT");
    free(lent);

    static char *own[] = {"X=1", "Y=2", "X=3", NULL};
    environ = own;
    unsetenv("X");
    setenv("Z", "4", 1);
    putenv(strdup("KEPT=alive"));
    show();
    printf("%s %d\n", own[0], own[1] == NULL);
    return 0;
}
