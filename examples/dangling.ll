; Two ways to hand a number back to a caller. A heap block outlives the function
; that made it, and an alloca does not: irrun stops at the second load.
@format = constant [4 x i8] c"%d\0A\00"

declare ptr @malloc(i64)
declare void @free(ptr)
declare i32 @printf(ptr, ...)

define ptr @on_heap(i32 %value) {
  %block = call ptr @malloc(i64 4)
  store i32 %value, ptr %block
  ret ptr %block
}

define ptr @on_stack(i32 %value) {
  %slot = alloca i32
  store i32 %value, ptr %slot
  ret ptr %slot
}

define i32 @main() {
  %kept = call ptr @on_heap(i32 1)
  %one = load i32, ptr %kept
  call i32 (ptr, ...) @printf(ptr @format, i32 %one)
  call void @free(ptr %kept)

  %gone = call ptr @on_stack(i32 2)
  %two = load i32, ptr %gone
  call i32 (ptr, ...) @printf(ptr @format, i32 %two)
  ret i32 0
}
