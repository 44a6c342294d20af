; A direct call that disagrees with the function's definition is a fault, but only when it is reached.
define i32 @twice(i32 %n) {
  %sum = add i32 %n, %n
  ret i32 %sum
}

define i32 @main(i32 %argc) {
  call void @twice(i32 1)
  %never = icmp eq i32 %argc, 100
  br i1 %never, label %skipped, label %reached
skipped:
  %wide = call i64 @twice(i32 1)
  ret i32 1
reached:
  %r = call i32 @twice(i32 1, i32 2) ; fault: bad-call
  ret i32 %r
}
