; Intrinsics that move lanes about, or find one.
define i32 @main() {
  %reversed = call <4 x i8> @llvm.vector.reverse.v4i8(<4 x i8> <i8 1, i8 2, i8 3, i8 4>)
  %reversed.bits = bitcast <4 x i8> %reversed to i32
  %reversed.bits.word = zext i32 %reversed.bits to i64
  call void @show(i64 %reversed.bits.word)
  %forward = call <4 x i8> @llvm.vector.splice.v4i8(<4 x i8> <i8 1, i8 2, i8 3, i8 4>, <4 x i8> %reversed, i32 1)
  %forward.bits = bitcast <4 x i8> %forward to i32
  %forward.bits.word = zext i32 %forward.bits to i64
  call void @show(i64 %forward.bits.word)
  %backward = call <4 x i8> @llvm.vector.splice.v4i8(<4 x i8> <i8 1, i8 2, i8 3, i8 4>, <4 x i8> %reversed, i32 -1)
  %backward.bits = bitcast <4 x i8> %backward to i32
  %backward.bits.word = zext i32 %backward.bits to i64
  call void @show(i64 %backward.bits.word)
  %woven = call <8 x i8> @llvm.vector.interleave2.v8i8(<4 x i8> %forward, <4 x i8> %reversed)
  %woven.bits = bitcast <8 x i8> %woven to i64
  call void @show(i64 %woven.bits)
  %strands = call { <4 x i8>, <4 x i8> } @llvm.vector.deinterleave2.v8i8(<8 x i8> %woven)
  %odd = extractvalue { <4 x i8>, <4 x i8> } %strands, 1
  %odd.bits = bitcast <4 x i8> %odd to i32
  %odd.bits.word = zext i32 %odd.bits to i64
  call void @show(i64 %odd.bits.word)
  %first = call i32 @llvm.experimental.cttz.elts.i32.v4i1(<4 x i1> <i1 0, i1 1, i1 1, i1 0>, i1 false)
  %first.word = zext i32 %first to i64
  call void @show(i64 %first.word)
  %none = call i32 @llvm.experimental.cttz.elts.i32.v4i1(<4 x i1> zeroinitializer, i1 false)
  %none.word = zext i32 %none to i64
  call void @show(i64 %none.word)
  %last = call i8 @llvm.experimental.vector.extract.last.active.v4i8(<4 x i8> %reversed, <4 x i1> <i1 0, i1 1, i1 1, i1 0>, i8 9)
  %last.word = zext i8 %last to i64
  call void @show(i64 %last.word)
  %total = call i8 @llvm.vector.reduce.mul.v4i8(<4 x i8> %reversed)
  %total.word = zext i8 %total to i64
  call void @show(i64 %total.word)
  ret i32 0
}

@format = private constant [5 x i8] c"%lx\0A\00"
declare i32 @printf(ptr, ...)

define void @show(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}
