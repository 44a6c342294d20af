; A matrix lies column after column, and in memory its columns are a stride apart.
@cells = global [8 x i8] c"\01\02\03\04\05\06\07\08"

define i32 @main() {
  %a = call <6 x i8> @llvm.matrix.column.major.load.v6i8.i64(ptr @cells, i64 3, i1 false, i32 2, i32 3)
  %a.bits = bitcast <6 x i8> %a to i48
  %a.bits.wide = zext i48 %a.bits to i64
  call void @show(i64 %a.bits.wide)
  %flipped = call <6 x i8> @llvm.matrix.transpose.v6i8(<6 x i8> %a, i32 2, i32 3)
  %flipped.bits = bitcast <6 x i8> %flipped to i48
  %flipped.bits.wide = zext i48 %flipped.bits to i64
  call void @show(i64 %flipped.bits.wide)
  %product = call <4 x i8> @llvm.matrix.multiply.v4i8.v6i8.v6i8(<6 x i8> %a, <6 x i8> <i8 1, i8 2, i8 3, i8 0, i8 1, i8 0>, i32 2, i32 3, i32 2)
  %product.bits = bitcast <4 x i8> %product to i32
  %product.bits.wide = zext i32 %product.bits to i64
  call void @show(i64 %product.bits.wide)
  call void @llvm.matrix.column.major.store.v4i8.i64(<4 x i8> %product, ptr @cells, i64 5, i1 false, i32 2, i32 2)
  %stored = load i64, ptr @cells
  call void @show(i64 %stored)
  %dot = call <1 x float> @llvm.matrix.multiply.v1f32.v2f32.v2f32(<2 x float> <float 1.5, float 2.0>, <2 x float> <float 2.0, float 0.25>, i32 1, i32 2, i32 1)
  %dot.bits = bitcast <1 x float> %dot to i32
  %dot.bits.wide = zext i32 %dot.bits to i64
  call void @show(i64 %dot.bits.wide)
  ret i32 0
}

@format = private constant [5 x i8] c"%lx\0A\00"
declare i32 @printf(ptr, ...)

define void @show(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}
