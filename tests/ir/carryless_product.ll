; A carry-less product keeps its low bits.
define i32 @main() {
  %square = call i8 @llvm.clmul.i8(i8 -1, i8 -1)
  %square.wide = zext i8 %square to i64
  call void @show(i64 %square.wide)
  %word = call i64 @llvm.clmul.i64(i64 u0x8000000100000003, i64 u0x8000000000000007)
  call void @show(i64 %word)
  %wide = call i128 @llvm.clmul.i128(i128 u0xC000000000000001, i128 u0xC000000000000005)
  %top = lshr i128 %wide, 64
  %high = trunc i128 %top to i64
  call void @show(i64 %high)
  ret i32 0
}

@format = private constant [5 x i8] c"%lx\0A\00"
declare i32 @printf(ptr, ...)

define void @show(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}
