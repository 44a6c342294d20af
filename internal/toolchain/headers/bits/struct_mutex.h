/* The host's version of this file may put the kind where irrun's library does not look for it. */
#ifndef _THREAD_MUTEX_INTERNAL_H
#define _THREAD_MUTEX_INTERNAL_H
struct __pthread_mutex_s {
  char __state[8 + __SIZEOF_POINTER__];
  int __kind;
};
#define __PTHREAD_MUTEX_INITIALIZER(__kind) {0}, __kind
#endif
