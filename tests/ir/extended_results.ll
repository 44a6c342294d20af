; signext and zeroext widen a narrow result for a caller that expects more bits, the library included.
@format = private constant [13 x i8] c"%d %d %d %d\0A\00"
@targets = global [2 x ptr] [ptr @signed, ptr @unsigned]
@pair = global [2 x i8] c"\01\02"

declare i32 @printf(ptr, ...)
declare ptr @bsearch(ptr, ptr, i64, i64, ptr)

define signext i8 @signed() {
  ret i8 -3
}

define zeroext i8 @unsigned() {
  ret i8 -3
}

define signext i8 @compare(ptr %a, ptr %b) {
  %x = load i8, ptr %a
  %y = load i8, ptr %b
  %difference = sub i8 %x, %y
  ret i8 %difference
}

define i32 @main() {
  %f = load ptr, ptr @targets
  %g = load ptr, ptr getelementptr (ptr, ptr @targets, i64 1)
  %signed = call i32 %f()
  %unsigned = call i32 %g()
  %exact = call signext i8 %f()
  %bits = zext i8 %exact to i32
  %at = call ptr @bsearch(ptr @pair, ptr @pair, i64 2, i64 1, ptr @compare)
  %found = icmp eq ptr %at, @pair
  call i32 (ptr, ...) @printf(ptr @format, i32 %signed, i32 %unsigned, i32 %bits, i1 zeroext %found)
  ret i32 0
}
