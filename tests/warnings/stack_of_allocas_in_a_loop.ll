; Each round takes 16 more bytes of a native stack.
define i32 @main() {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %x = alloca i32 ; warning: large-stack
  store volatile i32 %i, ptr %x
  %next = add i32 %i, 1
  %more = icmp ult i32 %next, 600000
  br i1 %more, label %loop, label %done
done:
  ret i32 0
}
