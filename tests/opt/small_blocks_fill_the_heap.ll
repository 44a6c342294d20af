; exit: 7
; flags: --max-heap=1MiB
; Each block is small and unread, but the loop ends only when one cannot be had.
declare ptr @malloc(i64)

define i1 @isFull() {
  %block = call ptr @malloc(i64 512)
  %failed = icmp eq ptr %block, null
  ret i1 %failed
}

define i32 @main() {
entry:
  br label %loop
loop:
  %count = phi i32 [ 0, %entry ], [ %next, %more ]
  %full = call i1 @isFull()
  br i1 %full, label %filled, label %more
more:
  %next = add i32 %count, 1
  %again = icmp ult i32 %next, 100000
  br i1 %again, label %loop, label %endless
filled:
  ret i32 7
endless:
  ret i32 0
}
