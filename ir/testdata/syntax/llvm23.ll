; LLVM 23: new spellings of floating-point numbers, and byte types.
@floats = global [7 x float] [float 0.1, float -0x1.8p+1, float f0x40490FDB, float -inf, float +qnan, float -nan(0x1), float +snan(0x2)]
@long = global { x86_fp80, fp128, fp128 } { x86_fp80 0.1, fp128 +nan(0x1), fp128 f0x3FFF0000000000000000000000000001 }

define ptr @bytes(b64 %raw) {
  %number = bitcast b64 %raw to i64
  %pointer = bitcast b64 %raw to ptr
  ret ptr %pointer
}
