/* The host's version of this file may use vector types that the target lacks. */
#include <bits/libm-simd-decl-stubs.h>
