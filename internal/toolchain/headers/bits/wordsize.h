/* The host's version of this file knows only the host's processor. */
#if __SIZEOF_POINTER__ == 8
#define __WORDSIZE 64
#else
#define __WORDSIZE 32
#define __WORDSIZE32_SIZE_ULONG 0
#define __WORDSIZE32_PTRDIFF_LONG 0
#endif
#define __WORDSIZE_TIME64_COMPAT32 1

/* On an AArch64 host, signal.h describes registers with this type, which most 32-bit targets lack. */
#if !defined __SIZEOF_INT128__ && !defined __IRRUN_UINT128
#define __IRRUN_UINT128
typedef struct { char __bytes[16]; } __uint128_t;
#endif
