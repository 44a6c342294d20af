; Lanes are summed in part, moved to the front, and read from memory where they have padding.
@flags = global [2 x i1] [i1 false, i1 true]
@padded = global [2 x i24] [i24 u0x123456, i24 u0x789ABC]

define i32 @main() {
  ; Which lane takes which term is not defined, but their total is.
  %sums = call <2 x i64> @llvm.vector.partial.reduce.add.v2i64.v4i64(<2 x i64> <i64 1, i64 2>, <4 x i64> <i64 4, i64 8, i64 16, i64 32>)
  %total = call i64 @llvm.vector.reduce.add.v2i64(<2 x i64> %sums)
  call void @show(i64 %total)
  %floats = call <4 x float> @llvm.vector.partial.reduce.fadd.v4f32.v8f32(<4 x float> splat (float 0.5), <8 x float> splat (float 2.0))
  %eighteen = call float @llvm.vector.reduce.fadd.v4f32(float 0.0, <4 x float> %floats)
  %eighteen.bits = bitcast float %eighteen to i32
  %eighteen.bits.wide = zext i32 %eighteen.bits to i64
  call void @show(i64 %eighteen.bits.wide)

  %front = call <4 x i8> @llvm.experimental.vector.compress.v4i8(<4 x i8> <i8 1, i8 2, i8 3, i8 4>, <4 x i1> <i1 0, i1 1, i1 0, i1 1>, <4 x i8> <i8 5, i8 6, i8 7, i8 8>)
  %front.bits = bitcast <4 x i8> %front to i32
  %front.bits.wide = zext i32 %front.bits to i64
  call void @show(i64 %front.bits.wide)
  %first = call <4 x i8> @llvm.experimental.vector.compress.v4i8(<4 x i8> %front, <4 x i1> <i1 1, i1 0, i1 1, i1 0>, <4 x i8> splat (i8 9))
  %first.bits = bitcast <4 x i8> %first to i32
  %first.bits.wide = zext i32 %first.bits to i64
  call void @show(i64 %first.bits.wide)

  %places = getelementptr i1, ptr @flags, <2 x i64> <i64 1, i64 0>
  %truths = call <2 x i1> @llvm.masked.gather.v2i1.v2p0(<2 x ptr> %places, <2 x i1> splat (i1 true), <2 x i1> zeroinitializer)
  %truths.bits = bitcast <2 x i1> %truths to i2
  %truths.bits.wide = zext i2 %truths.bits to i64
  call void @show(i64 %truths.bits.wide)
  %spread = call <2 x i24> @llvm.masked.expandload.v2i24(ptr @padded, <2 x i1> splat (i1 true), <2 x i24> zeroinitializer)
  %spread.bits = bitcast <2 x i24> %spread to i48
  %spread.bits.wide = zext i48 %spread.bits to i64
  call void @show(i64 %spread.bits.wide)
  ret i32 0
}

@format = private constant [5 x i8] c"%lx\0A\00"
declare i32 @printf(ptr, ...)

define void @show(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}
