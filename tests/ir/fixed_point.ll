; Products and quotients with four bits of fraction round down, and those that saturate stop at the limits.
define i32 @main() {
  %product = call i8 @llvm.smul.fix.i8(i8 -24, i8 3, i32 4)
  %product.wide = zext i8 %product to i64
  call void @show(i64 %product.wide)
  %unsigned = call i8 @llvm.umul.fix.i8(i8 200, i8 8, i32 4)
  %unsigned.wide = zext i8 %unsigned to i64
  call void @show(i64 %unsigned.wide)
  %clamped = call <4 x i8> @llvm.smul.fix.sat.v4i8(<4 x i8> <i8 100, i8 100, i8 -128, i8 32>, <4 x i8> <i8 100, i8 -100, i8 -16, i8 -32>, i32 4)
  %clamped.bits = bitcast <4 x i8> %clamped to i32
  %clamped.bits.wide = zext i32 %clamped.bits to i64
  call void @show(i64 %clamped.bits.wide)
  %full = call i8 @llvm.umul.fix.sat.i8(i8 200, i8 32, i32 4)
  %full.wide = zext i8 %full to i64
  call void @show(i64 %full.wide)
  %quotient = call i8 @llvm.sdiv.fix.i8(i8 -16, i8 48, i32 4)
  %quotient.wide = zext i8 %quotient to i64
  call void @show(i64 %quotient.wide)
  %exact = call i8 @llvm.sdiv.fix.i8(i8 16, i8 -32, i32 4)
  %exact.wide = zext i8 %exact to i64
  call void @show(i64 %exact.wide)
  %third = call i8 @llvm.udiv.fix.i8(i8 16, i8 48, i32 4)
  %third.wide = zext i8 %third to i64
  call void @show(i64 %third.wide)
  %highest = call i8 @llvm.sdiv.fix.sat.i8(i8 -128, i8 -1, i32 4)
  %highest.wide = zext i8 %highest to i64
  call void @show(i64 %highest.wide)

  ; All but the sign may be fraction.
  %wide = call i64 @llvm.sdiv.fix.sat.i64(i64 1, i64 -3, i32 63)
  call void @show(i64 %wide)
  %fraction = call i16 @llvm.udiv.fix.sat.i16(i16 1, i16 3, i32 16)
  %fraction.wide = zext i16 %fraction to i64
  call void @show(i64 %fraction.wide)
  ret i32 0
}

@format = private constant [5 x i8] c"%lx\0A\00"
declare i32 @printf(ptr, ...)

define void @show(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}
