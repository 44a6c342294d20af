// dlsym finds the library's functions and variables, and no static of the program's.
#define _GNU_SOURCE
#include <dlfcn.h>
#include <link.h>
#include <stdio.h>
#include <string.h>

__attribute__((used)) static int hidden(void) { return 1; }

static int first_is_program(struct dl_phdr_info *info, size_t size, void *unused) { return *info->dlpi_name ? 1 : 2; }

int main(void) {
    int (*print)(const char *) = dlsym(RTLD_DEFAULT, "puts");
    print("found by name");
    printf("variable %d\n", *(FILE **)dlsym(RTLD_DEFAULT, "stdout") == stdout);
    printf("no error %d\n", dlerror() == NULL);
    printf("static %d", dlsym(RTLD_DEFAULT, "hidden") == NULL);
    printf(" %d", strstr(dlerror(), "undefined symbol: hidden") != NULL);
    printf(" %d\n", dlerror() == NULL);
    printf("next main %d, next fork %d\n", dlsym(RTLD_NEXT, "main") != NULL, dlsym(RTLD_NEXT, "fork") != NULL);
    printf("objects %d\n", dl_iterate_phdr(first_is_program, NULL));
    void *library = dlopen("libm.so.6", RTLD_NOW);
    printf("%g\n", ((double (*)(double))dlsym(library, "sqrt"))(6.25));
    return dlclose(library);
}
