// The inline assembly that ordinary programs for x86-64 contain.
#include <cpuid.h>
#include <errno.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <x86intrin.h>

static long system_call(long number, long a, long b, long c, long d, long e, long f) {
    register long r10 __asm__("r10") = d, r8 __asm__("r8") = e, r9 __asm__("r9") = f;
    long result;
    __asm__ volatile("syscall" : "=a"(result) : "a"(number), "D"(a), "S"(b), "d"(c), "r"(r10), "r"(r8), "r"(r9)
                     : "rcx", "r11", "memory");
    return result;
}

static void system_calls(void) {
    system_call(SYS_write, 1, (long)"direct\n", 7, 0, 0, 0);
    errno = EDOM;
    printf("%ld, errno kept: ", system_call(SYS_close, 99, 0, 0, 0, 0, 0));
    printf("%d\n", errno == EDOM);
    char *page = (char *)system_call(SYS_mmap, 0, 4096, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    page[4095] = 1;
    printf("unmapped: %ld\n", system_call(SYS_munmap, (long)page, 4096, 0, 0, 0, 0));
}

static void processor(void) {
    unsigned a, b, c, d;
    printf("leaf 1: %d\n", __get_cpuid(1, &a, &b, &c, &d));
    printf("sse2: %d %d, line: %u\n", !!(d & bit_SSE2), !!__builtin_cpu_supports("sse2"), (b >> 8 & 255) * 8);
    __asm__("cpuid" : "=a"(a), "=b"(b), "=c"(c), "=d"(d) : "a"(0x80000001), "c"(0));
    printf("64 bits: %d %d\n", !!(d & bit_LM), !!__builtin_cpu_supports("x86-64"));
}

static void cycles(void) {
    uint32_t low, high;
    uint64_t first = __rdtsc(), last;
    __asm__ volatile("lfence\n\trdtsc" : "=a"(low), "=d"(high));
    __asm__ volatile("rdtsc; shl $32, %%rdx; or %%rdx, %%rax" : "=a"(last) : : "rdx");
    uint64_t middle = (uint64_t)high << 32 | low;
    printf("in order: %d\n", first <= middle && middle <= last);
    while (__rdtsc() < first + 1000) __asm__ volatile("rep; nop");
    __asm__ volatile("lock; addl $0, (%%rsp)" : : : "memory", "cc");
}

static void controls(void) {
    unsigned short word;
    __asm__ volatile("fnstcw %0" : "=m"(word));
    __asm__ volatile("fldcw %0" : : "m"(word));
    printf("control word: %x\n", word);
}

static void bits(void) {
    static unsigned set[4];
    unsigned char was;
    for (int round = 0; round < 2; round++) {
        __asm__ volatile("lock; btsl %2, %1; setc %0" : "=q"(was), "+m"(set[0]) : "r"(70) : "memory", "cc");
        printf("set: %d %x\n", was, set[2]);
    }
    __asm__ volatile("lock btrl %2, (%1)" : "=@ccc"(was) : "r"(&set[3]), "r"(-26) : "memory");
    printf("reset: %d %x\n", was, set[2]);
}

static void request(void) {
    volatile unsigned long arguments[6] = {0x1001}, result;
    __asm__ volatile("rolq $3,  %%rdi ; rolq $13, %%rdi\n\t"
                     "rolq $61, %%rdi ; rolq $51, %%rdi\n\t"
                     "xchgq %%rbx,%%rbx"
                     : "=d"(result) : "a"(arguments), "0"(7ul) : "cc", "memory");
    printf("default: %lu\n", result);
}

int main(void) {
    system_calls(), processor(), cycles(), controls(), bits(), request();
    fflush(stdout);
    system_call(SYS_exit, 0, 0, 0, 0, 0, 0);
    return 1;
}
