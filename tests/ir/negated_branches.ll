; A branch on the negation of a comparison goes the other way, for equal operands too.
define i64 @count(i32 %a, i32 %b) {
entry:
  %equal = icmp eq i32 %a, %b
  %unequal = xor i1 %equal, true
  br i1 %unequal, label %first, label %middle
first:
  br label %middle
middle:
  %high = phi i64 [ 32, %first ], [ 16, %entry ]
  %less = icmp slt i32 %a, %b
  %notless = icmp eq i1 %less, false
  br i1 %notless, label %second, label %end
second:
  br label %end
end:
  %low = phi i64 [ 2, %second ], [ 1, %middle ]
  %both = or i64 %high, %low
  ret i64 %both
}

define i32 @main() {
  %below = call i64 @count(i32 -1, i32 3)
  call void @show(i64 %below)
  %same = call i64 @count(i32 3, i32 3)
  call void @show(i64 %same)
  %above = call i64 @count(i32 4, i32 3)
  call void @show(i64 %above)
  ret i32 0
}

@format = private constant [5 x i8] c"%lx\0A\00"
declare i32 @printf(ptr, ...)

define void @show(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}
