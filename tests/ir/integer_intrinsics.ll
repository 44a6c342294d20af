; Counting, funnel shifts, saturation and overflow at their edges.
define i32 @main() {
  %leading = call i65 @llvm.ctlz.i65(i65 1, i1 false)
  %leading.word = trunc i65 %leading to i64
  call void @show(i64 %leading.word)
  %trailing = call i7 @llvm.cttz.i7(i7 0, i1 false)
  %trailing.word = zext i7 %trailing to i64
  call void @show(i64 %trailing.word)
  %mirror = call i33 @llvm.bitreverse.i33(i33 6)
  %mirror.word = zext i33 %mirror to i64
  call void @show(i64 %mirror.word)
  %swapped = call i48 @llvm.bswap.i48(i48 258)
  %swapped.word = zext i48 %swapped to i64
  call void @show(i64 %swapped.word)
  %left = call i7 @llvm.fshl.i7(i7 65, i7 96, i7 9)
  %left.word = zext i7 %left to i64
  call void @show(i64 %left.word)
  %right = call i128 @llvm.fshr.i128(i128 5, i128 0, i128 124)
  %right.word = trunc i128 %right to i64
  call void @show(i64 %right.word)
  %floor = call i8 @llvm.ssub.sat.i8(i8 -100, i8 100)
  %floor.word = zext i8 %floor to i64
  call void @show(i64 %floor.word)
  %ceiling = call i33 @llvm.sshl.sat.i33(i33 3, i33 31)
  %ceiling.word = zext i33 %ceiling to i64
  call void @show(i64 %ceiling.word)
  %lowest = call i16 @llvm.abs.i16(i16 -32768, i1 false)
  %lowest.word = zext i16 %lowest to i64
  call void @show(i64 %lowest.word)
  %order = call i8 @llvm.scmp.i8.i128(i128 -1, i128 1)
  %order.word = zext i8 %order to i64
  call void @show(i64 %order.word)
  %product = call { i64, i1 } @llvm.smul.with.overflow.i64(i64 -9223372036854775808, i64 -1)
  %overflow = extractvalue { i64, i1 } %product, 1
  %overflow.word = zext i1 %overflow to i64
  call void @show(i64 %overflow.word)
  ret i32 0
}

@format = private constant [5 x i8] c"%lx\0A\00"
declare i32 @printf(ptr, ...)

define void @show(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}
