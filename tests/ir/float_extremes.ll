; Exponents too large for an int, and signalling NaNs where the code is strict about them.
define i32 @main() {
  %huge = call float @llvm.ldexp.f32.i64(float 1.0, i64 4294967296)
  %huge.bits = bitcast float %huge to i32
  %huge.bits.wide = zext i32 %huge.bits to i64
  call void @show(i64 %huge.bits.wide)
  %tiny = call float @llvm.ldexp.f32.i128(float -1.0, i128 -18446744073709551615)
  %tiny.bits = bitcast float %tiny to i32
  %tiny.bits.wide = zext i32 %tiny.bits to i64
  call void @show(i64 %tiny.bits.wide)
  %usual = call float @llvm.ldexp.f32.i64(float 1.0, i64 -3)
  %usual.bits = bitcast float %usual to i32
  %usual.bits.wide = zext i32 %usual.bits to i64
  call void @show(i64 %usual.bits.wide)
  %even = call float @llvm.powi.f32.i64(float -1.0, i64 4294967296)
  %even.bits = bitcast float %even to i32
  %even.bits.wide = zext i32 %even.bits to i64
  call void @show(i64 %even.bits.wide)
  %odd = call float @llvm.powi.f32.i64(float -2.0, i64 4294967297)
  %odd.bits = bitcast float %odd to i32
  %odd.bits.wide = zext i32 %odd.bits to i64
  call void @show(i64 %odd.bits.wide)

  %quiet = call double @llvm.experimental.constrained.minnum.f64(double 0x7FF8000000000001, double 1.0, metadata !"fpexcept.strict")
  %quiet.bits = bitcast double %quiet to i64
  call void @show(i64 %quiet.bits)
  %signalling = call double @llvm.experimental.constrained.maxnum.f64(double 1.0, double 0x7FF0000000000001, metadata !"fpexcept.strict")
  %signalling.bits = bitcast double %signalling to i64
  call void @show(i64 %signalling.bits)
  %both = call double @llvm.minimumnum.f64(double 0x7FF0000000000001, double 0x7FF0000000000001)
  %both.bits = bitcast double %both to i64
  call void @show(i64 %both.bits)
  ret i32 0
}

@format = private constant [5 x i8] c"%lx\0A\00"
declare i32 @printf(ptr, ...)

define void @show(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}
