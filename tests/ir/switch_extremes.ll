; Switches whose cases lie at the ends of the range, dense, sparse and wide.
define i64 @dense(i64 %x) {
  switch i64 %x, label %other [ i64 -1, label %one  i64 -2, label %two  i64 -4, label %one ]
one:
  ret i64 1
two:
  ret i64 2
other:
  %wide = sext i64 %x to i128
  switch i128 %wide, label %sparse [ i128 -3, label %three  i128 18446744073709551613, label %one ]
three:
  ret i64 3
sparse:
  switch i64 %x, label %none [ i64 0, label %one  i64 9223372036854775807, label %two
                               i64 -9223372036854775808, label %three  i64 -5, label %two ]
none:
  ret i64 0
}

define i32 @main() {
entry:
  br label %loop
loop:
  %x = phi i64 [ -6, %entry ], [ %next, %loop ]
  %near = call i64 @dense(i64 %x)
  %opposite = xor i64 %x, -9223372036854775808
  %far = call i64 @dense(i64 %opposite)
  %high = shl i64 %near, 4
  %both = or i64 %high, %far
  call void @show(i64 %both)
  %next = add i64 %x, 1
  %done = icmp eq i64 %x, 1
  br i1 %done, label %end, label %loop
end:
  ret i32 0
}

@format = private constant [5 x i8] c"%lx\0A\00"
declare i32 @printf(ptr, ...)

define void @show(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}
