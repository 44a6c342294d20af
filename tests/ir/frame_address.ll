; Each frame has one address of its own, which is not null.
define ptr @inner() noinline {
  %frame = call ptr @llvm.frameaddress.p0(i32 0)
  ret ptr %frame
}

define i32 @main() {
  %first = call ptr @llvm.frameaddress.p0(i32 0)
  %deeper = call ptr @inner()
  %again = call ptr @llvm.frameaddress.p0(i32 0)
  call void @compare(ptr %first, ptr %again)
  call void @compare(ptr %first, ptr %deeper)
  call void @compare(ptr %first, ptr null)
  ret i32 0
}

define void @compare(ptr %a, ptr %b) {
  %same = icmp eq ptr %a, %b
  %word = zext i1 %same to i64
  call void @show(i64 %word)
  ret void
}

@format = private constant [5 x i8] c"%lx\0A\00"
declare i32 @printf(ptr, ...)

define void @show(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}
