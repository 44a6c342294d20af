; A pattern is stored as many times as the count says, which may be none.
@cells = global i64 0

define i32 @main() {
  call void @llvm.experimental.memset.pattern.p0.i16.i64(ptr @cells, i16 4660, i64 3, i1 false)
  call void @llvm.experimental.memset.pattern.p0.i16.i64(ptr @cells, i16 -1, i64 0, i1 false)
  %filled = load i64, ptr @cells
  call void @show(i64 %filled)
  ret i32 0
}

@format = private constant [5 x i8] c"%lx\0A\00"
declare i32 @printf(ptr, ...)

define void @show(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}
