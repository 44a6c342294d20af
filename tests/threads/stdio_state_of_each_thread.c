// What the C library keeps for each thread, or guards by itself.
#define _GNU_SOURCE
#include <ctype.h>
#include <dlfcn.h>
#include <locale.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static pthread_barrier_t step;
static char reports[2][200], generator[64];

static int compare(const void *a, const void *b) { return *(const int *)a - *(const int *)b; }

static void *work(void *argument) {
    int own = (long)argument;
    locale_t unicode = newlocale(LC_ALL_MASK, "C.UTF-8", NULL);
    if (own) uselocale(unicode), dlsym(RTLD_DEFAULT, "nothing_has_this_name");
    const char *error = strerror(1000 + own), *signal = strsignal(100 + own);
    pthread_barrier_wait(&step);

    int *numbers = malloc(20 * sizeof *numbers);
    for (int i = 0; i < 20; i++) numbers[i] = rand();
    qsort(numbers, 20, sizeof *numbers, compare);
    free(numbers);
    time_t instant = 40000000 * own + 1000000;
    struct tm date;
    unsigned short seed[3] = {own};
    char text[26];
    sprintf(reports[own], "%s, %s, UTF-8 %d, dlerror %d, %d %.4s %c %ld %d", error, signal, MB_CUR_MAX > 1,
            dlerror() != NULL, localtime_r(&instant, &date)->tm_year, ctime_r(&instant, text) + 20, toupper('a' + own),
            nrand48(seed), getenv("NOTHING_HAS_THIS_NAME") != NULL);
    uselocale(LC_GLOBAL_LOCALE);
    freelocale(unicode);
    return NULL;
}

int main(void) {
    pthread_t threads[2];
    initstate(1, generator, sizeof generator);
    pthread_barrier_init(&step, NULL, 2);
    for (long i = 0; i < 2; i++) pthread_create(&threads[i], NULL, work, (void *)i);
    for (int i = 0; i < 2; i++) pthread_join(threads[i], NULL), puts(reports[i]);
    printf("%d\n", rand());
}
