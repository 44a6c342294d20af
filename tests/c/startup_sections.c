// Functions in the sections that a linker gathers run in its order.
#include <stdio.h>
#define IN(s) __attribute__((used, section(s))) static void (*
#define F(n) static void n(void) { puts(#n); }
F(pre) F(init) F(init2) F(init200) F(fini) F(fini2) F(fini200) F(c1) F(c2) F(c200) F(d1) F(d2) F(d200) F(a1) F(a2)
IN(".init_array") p1)(void) = init;
IN(".init_array") p1b)(void) = init2;
IN(".preinit_array") p2)(void) = pre;
IN(".init_array.00200") p3)(void) = init200;
IN(".fini_array") p4)(void) = fini;
IN(".fini_array") p4b)(void) = fini2;
IN(".fini_array.00200") p5)(void) = fini200;
IN(".ctors") p6)(void) = c1;
IN(".ctors") p7)(void) = c2;
IN(".ctors.65385") p8)(void) = c200;
IN(".dtors") p9)(void) = d1;
IN(".dtors") p10)(void) = d2;
IN(".dtors.65385") p11)(void) = d200;
__attribute__((constructor)) static void k(void) { puts("constructor"); }
__attribute__((constructor(101))) static void k1(void) { puts("constructor 101"); }
__attribute__((destructor)) static void dk(void) { puts("destructor"); }
int main() { puts("main"); }
