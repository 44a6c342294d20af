; Native code turns these calls into jumps, so they take no stack.
define i32 @down(i32 %n) {
entry:
  %isZero = icmp eq i32 %n, 0
  br i1 %isZero, label %done, label %again
again:
  %less = sub i32 %n, 1
  %r = tail call i32 @down(i32 %less)
  br label %done
done:
  %result = phi i32 [ 0, %entry ], [ %r, %again ]
  ret i32 %result
}
define i32 @main() {
  %r = call i32 @down(i32 700000)
  ret i32 %r
}
