; The constrained intrinsics compute what their plain forms do.
define i32 @main() {
  %third = call double @llvm.experimental.constrained.fdiv.f64(double 1.0, double 3.0, metadata !"round.dynamic", metadata !"fpexcept.strict")
  %third.bits = bitcast double %third to i64
  call void @show(i64 %third.bits)
  %narrow = call float @llvm.experimental.constrained.fptrunc.f32.f64(double %third, metadata !"round.dynamic", metadata !"fpexcept.strict")
  %narrow.bits = bitcast float %narrow to i32
  %narrow.bits.word = zext i32 %narrow.bits to i64
  call void @show(i64 %narrow.bits.word)
  %floats = call <2 x float> @llvm.experimental.constrained.sitofp.v2f32.v2i32(<2 x i32> <i32 -1, i32 7>, metadata !"round.dynamic", metadata !"fpexcept.strict")
  %floats.bits = bitcast <2 x float> %floats to i64
  call void @show(i64 %floats.bits)
  %whole = call i32 @llvm.experimental.constrained.fptoui.i32.f64(double 4.0e9, metadata !"fpexcept.strict")
  %whole.word = zext i32 %whole to i64
  call void @show(i64 %whole.word)
  %less = call i1 @llvm.experimental.constrained.fcmps.f64(double %third, double 1.0, metadata !"olt", metadata !"fpexcept.strict")
  %less.word = zext i1 %less to i64
  call void @show(i64 %less.word)
  %differ = call i1 @llvm.experimental.constrained.fcmp.f64(double %third, double %third, metadata !"une", metadata !"fpexcept.strict")
  %differ.word = zext i1 %differ to i64
  call void @show(i64 %differ.word)
  %root = call double @llvm.experimental.constrained.sqrt.f64(double 2.0, metadata !"round.dynamic", metadata !"fpexcept.strict")
  %root.bits = bitcast double %root to i64
  call void @show(i64 %root.bits)
  %nearest = call i64 @llvm.experimental.constrained.lround.i64.f64(double -2.5, metadata !"fpexcept.strict")
  call void @show(i64 %nearest)
  ret i32 0
}

@format = private constant [5 x i8] c"%lx\0A\00"
declare i32 @printf(ptr, ...)

define void @show(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}
