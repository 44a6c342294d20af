// What a portable program asks before it starts a thread.
#define _GNU_SOURCE
#include <errno.h>
#include <limits.h>
#include <pthread.h>
#include <stdio.h>
#include <time.h>
#include <unistd.h>

static void *measure(void *unused) {
  clockid_t clock;
  struct timespec before, after;
  printf("clock: %d\n", pthread_getcpuclockid(pthread_self(), &clock));
  clock_gettime(clock, &before);
  clock_gettime(clock, &after);
  printf("goes forward: %d\n", after.tv_sec > before.tv_sec || after.tv_nsec >= before.tv_nsec);
  printf("ordinary priority: %d\n", pthread_setschedprio(pthread_self(), 0));
  printf("another is invalid: %d\n", pthread_setschedprio(pthread_self(), 5) == EINVAL);
  return unused;
}

int main(void) {
  printf("options: %d %d %d %d\n", sysconf(_SC_THREAD_ATTR_STACKSIZE) > 0, sysconf(_SC_BARRIERS) > 0,
         sysconf(_SC_SPIN_LOCKS) > 0, sysconf(_SC_TIMEOUTS) > 0);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  printf("too small: %d\n", pthread_attr_setstacksize(&attributes, PTHREAD_STACK_MIN - 1) == EINVAL);
  printf("enough: %d\n", pthread_attr_setstacksize(&attributes, PTHREAD_STACK_MIN * 4));
  pthread_t thread;
  pthread_attr_setinheritsched(&attributes, PTHREAD_EXPLICIT_SCHED);
  pthread_attr_setschedpolicy(&attributes, SCHED_FIFO);
  printf("real time without a priority: %d\n", pthread_create(&thread, &attributes, measure, NULL) == EINVAL);
  pthread_attr_setschedpolicy(&attributes, SCHED_OTHER);
  if (pthread_create(&thread, &attributes, measure, NULL) == 0) pthread_join(thread, NULL);
  pthread_attr_destroy(&attributes);
}
