; Arithmetic and conversions round correctly in each floating-point format.
define i32 @main() {
  %half = fdiv half 1.0, 3.0
  %half.bits = bitcast half %half to i16
  %half.bits.word = zext i16 %half.bits to i64
  call void @show(i64 %half.bits.word)
  %rest = frem float -7.5, 2.0
  %rest.bits = bitcast float %rest to i32
  %rest.bits.word = zext i32 %rest.bits to i64
  call void @show(i64 %rest.bits.word)
  %extended = uitofp i64 -1 to x86_fp80
  %exact = fptoui x86_fp80 %extended to i64
  call void @show(i64 %exact)
  %three = fpext double 3.0 to fp128
  %root = call fp128 @llvm.sqrt.f128(fp128 %three)
  %narrow = fptrunc fp128 %root to double
  %narrow.bits = bitcast double %narrow to i64
  call void @show(i64 %narrow.bits)
  %tie = uitofp i64 9223372586610589697 to float
  %tie.bits = bitcast float %tie to i32
  %tie.bits.word = zext i32 %tie.bits to i64
  call void @show(i64 %tie.bits.word)
  %large = fptoui double 1.0e19 to i64
  call void @show(i64 %large)
  %unordered = fcmp ult double 0x7FF8000000000000, 0.0
  %unordered.word = zext i1 %unordered to i64
  call void @show(i64 %unordered.word)
  %clamped = call i7 @llvm.fptosi.sat.i7.f32(float -1000.0)
  %clamped.word = zext i7 %clamped to i64
  call void @show(i64 %clamped.word)
  %even = call double @llvm.roundeven.f64(double -2.5)
  %even.bits = bitcast double %even to i64
  call void @show(i64 %even.bits)
  %zero = call double @llvm.minimum.f64(double 0.0, double -0.0)
  %zero.bits = bitcast double %zero to i64
  call void @show(i64 %zero.bits)
  %fused = call double @llvm.fma.f64(double 0.1, double 10.0, double -1.0)
  %fused.bits = bitcast double %fused to i64
  call void @show(i64 %fused.bits)
  ret i32 0
}

@format = private constant [5 x i8] c"%lx\0A\00"
declare i32 @printf(ptr, ...)

define void @show(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}
