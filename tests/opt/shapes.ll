; allocations: 23 -> 2
; exit: 45
; flags: --max-heap=1MiB
declare ptr @malloc(i64)
declare void @free(ptr)
declare ptr @_Znwm(i64)
declare i32 @__gxx_personality_v0(...)

; A loop that always runs has its malloc moved before it.
define i32 @rotated(i64 %size) {
entry:
  br label %loop
loop:
  %i = phi i32 [ 0, %entry ], [ %next, %loop ]
  %sum = phi i32 [ 0, %entry ], [ %add, %loop ]
  %row = call ptr @malloc(i64 %size)
  store i32 %i, ptr %row
  %value = load i32, ptr %row
  call void @free(ptr %row)
  %add = add i32 %sum, %value
  %next = add i32 %i, 1
  switch i32 %next, label %loop [ i32 10, label %done
                                  i32 11, label %done ]
done:
  %result = phi i32 [ %add, %loop ], [ %add, %loop ]
  ret i32 %result
}

define i32 @peek(ptr %p) {
  %value = load i32, ptr %p
  ret i32 %value
}

; Its invoke shares a landing pad, and its tail call must stop being one.
define i32 @invoking() personality ptr @__gxx_personality_v0 {
entry:
  %box = invoke ptr @_Znwm(i64 4) to label %made unwind label %pad
made:
  store i32 0, ptr %box
  %first = invoke i32 @peek(ptr %box) to label %last unwind label %pad
last:
  %second = tail call i32 @peek(ptr %box)
  ret i32 %second
pad:
  %where = phi i32 [ 1, %entry ], [ 2, %made ]
  %exception = landingpad { ptr, i32 } cleanup
  ret i32 %where
}

; Once the outer block has gone, nothing holds the inner.
define void @chain() {
  %outer = call ptr @malloc(i64 8000)
  %inner = call ptr @malloc(i64 8000)
  store ptr %inner, ptr %outer
  call void @free(ptr %inner)
  call void @free(ptr %outer)
  ret void
}

; A program that asks whether a large allocation fails must get its answer.
define i32 @probe(i64 %size) {
  %block = call ptr @malloc(i64 %size)
  %failed = icmp eq ptr %block, null
  call void @free(ptr %block)
  %answer = select i1 %failed, i32 0, i32 100
  ret i32 %answer
}

define i32 @main() {
  call void @chain()
  %sum = call i32 @rotated(i64 4096)
  %again = call i32 @rotated(i64 2048)
  %zero = call i32 @invoking()
  %none = call i32 @probe(i64 2000000)
  %both = or i32 %zero, %none
  %status = add i32 %sum, %both
  ret i32 %status
}
