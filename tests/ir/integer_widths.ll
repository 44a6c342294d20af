; Arithmetic wraps, shifts and extends at widths that no machine has.
define i32 @main() {
  %sum = add i7 100, 100
  %sum.word = zext i7 %sum to i64
  call void @show(i64 %sum.word)
  %quotient = sdiv i33 -4294967296, 3
  %quotient.word = zext i33 %quotient to i64
  call void @show(i64 %quotient.word)
  %remainder = srem i65 -18446744073709551615, 1000
  %remainder.word = trunc i65 %remainder to i64
  call void @show(i64 %remainder.word)
  %signs = ashr i33 -4294967296, 31
  %signs.word = zext i33 %signs to i64
  call void @show(i64 %signs.word)
  %product = mul i200 -3, 1267650600228229401496703205377
  %top = lshr i200 %product, 90
  %top.word = trunc i200 %top to i64
  call void @show(i64 %top.word)
  %extended = sext i65 -18446744073709551616 to i200
  %middle = lshr i200 %extended, 60
  %middle.word = trunc i200 %middle to i64
  call void @show(i64 %middle.word)
  %ratio = udiv i128 -1, 18446744073709551629
  %ratio.word = trunc i128 %ratio to i64
  call void @show(i64 %ratio.word)
  %less = icmp slt i1 true, false
  %less.word = zext i1 %less to i64
  call void @show(i64 %less.word)
  %wide = icmp sgt i65 1, -1
  %wide.word = zext i1 %wide to i64
  call void @show(i64 %wide.word)
  ret i32 0
}

@format = private constant [5 x i8] c"%lx\0A\00"
declare i32 @printf(ptr, ...)

define void @show(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}
