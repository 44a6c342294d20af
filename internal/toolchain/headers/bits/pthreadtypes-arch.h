/* The host's version of this file knows only the host's processor. A std::filebuf holds a mutex, so that size shows. */
#ifndef _BITS_PTHREADTYPES_ARCH_H
#define _BITS_PTHREADTYPES_ARCH_H
#if defined __aarch64__
#define __SIZEOF_PTHREAD_MUTEX_T 48
#else
#define __SIZEOF_PTHREAD_MUTEX_T (8 + 4 * __SIZEOF_POINTER__)
#endif
#define __SIZEOF_PTHREAD_ATTR_T (16 + 5 * __SIZEOF_POINTER__)
#define __SIZEOF_PTHREAD_RWLOCK_T (8 + 6 * __SIZEOF_POINTER__)
#define __SIZEOF_PTHREAD_BARRIER_T (8 + 3 * __SIZEOF_POINTER__)
#define __SIZEOF_PTHREAD_COND_T 48
#define __SIZEOF_PTHREAD_MUTEXATTR_T 4
#define __SIZEOF_PTHREAD_CONDATTR_T 4
#define __SIZEOF_PTHREAD_RWLOCKATTR_T 8
#define __SIZEOF_PTHREAD_BARRIERATTR_T 4
#define __LOCK_ALIGNMENT
#define __ONCE_ALIGNMENT
#endif
