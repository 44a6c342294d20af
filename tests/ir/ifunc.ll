; An ifunc is called directly, through a pointer and by the library, with its arguments intact.
@sum = ifunc i64 (i64, i64, i64, i64, i64, i64), ptr @choose_sum
@goodbye = ifunc void (), ptr @choose_goodbye
declare i32 @atexit(ptr)

define internal i64 @add(i64 %a, i64 %b, i64 %c, i64 %d, i64 %e, i64 %f) {
  %ends = add i64 %a, %f
  %all = add i64 %ends, %e
  ret i64 %all
}

define internal ptr @choose_sum() {
  call i64 @add(i64 9, i64 9, i64 9, i64 9, i64 9, i64 9)
  ret ptr @add
}

define internal void @last() {
  call void @show(i64 255)
  ret void
}

define internal ptr @choose_goodbye() {
  ret ptr @last
}

define i32 @main() {
  call i32 @atexit(ptr @goodbye)
  %direct = call i64 @sum(i64 1, i64 2, i64 3, i64 4, i64 16, i64 256)
  call void @show(i64 %direct)
  %pointer = select i1 true, ptr @sum, ptr null
  %indirect = call i64 %pointer(i64 2, i64 2, i64 3, i64 4, i64 32, i64 512)
  call void @show(i64 %indirect)
  ret i32 0
}

@format = private constant [5 x i8] c"%lx\0A\00"
declare i32 @printf(ptr, ...)

define void @show(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}
