// What makes a compiler write the IR that Check has rules for. It needs no header, so it builds for any target.
struct Big { long words[9]; };
struct Base { virtual ~Base(); virtual int get(int, ...); };
struct Other { virtual Big make(Big); };
struct Derived : Base, Other { Big make(Big b) override { return b; } };
template <class T> inline T twice(T x) { static int calls; ++calls; return x + x; }
typedef float Floats __attribute__((vector_size(16)));

Derived derived;
__attribute__((weak, visibility("hidden"))) int hidden;
__attribute__((used)) static int kept = 1;
void mayThrow(int);

int exceptions(int n) {
  try {
    Derived local;
    try { mayThrow(n); } catch (int code) { Derived inner; mayThrow(code); throw; }
  } catch (Base &) { return 1; } catch (...) { mayThrow(0); }
  return 0;
}

int atomics(int *p, int expected) {
  __atomic_compare_exchange_n(p, &expected, 1, true, __ATOMIC_ACQ_REL, __ATOMIC_ACQUIRE);
  __atomic_thread_fence(__ATOMIC_SEQ_CST);
  return __atomic_fetch_add(p, 2, __ATOMIC_RELAXED) + __atomic_load_n(p, __ATOMIC_ACQUIRE);
}

int builtins(unsigned n, char *to, const char *from, ...) {
  __builtin_va_list list;
  __builtin_va_start(list, from);
  char varying[n];
  __builtin_memcpy(varying, from, n);
  __builtin_memmove(__builtin_assume_aligned(to, 16), varying, n);
  __builtin_prefetch(to, 1, 2);
  unsigned sum;
  if (__builtin_expect(__builtin_add_overflow(n, __builtin_va_arg(list, unsigned), &sum), 0)) __builtin_trap();
  __builtin_va_end(list);
  return __builtin_clz(sum) + __builtin_bswap32(n) + __builtin_object_size(to, 0) + twice(n);
}

int assembly(int n, int *p) {
  asm volatile("" : "+r"(n), "=m"(*p) : "r"(p) : "memory");
  asm goto("" : : "r"(n) : : out);
  return n;
out:
  return 0;
}

Floats loops(float *__restrict a, const float *b, int n, Floats f, bool *flag) {
  for (int i = 0; i < n; i++) a[i] = b[i] * 2 + (*flag ? __builtin_fabsf(a[i]) : 0.1f);
  return twice(f);
}
