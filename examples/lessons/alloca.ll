; Two ways to get four bytes.
declare ptr @malloc(i64)
declare void @free(ptr)

define ptr @make() {
  %local = alloca i32
  store i32 1, ptr %local
  %block = call ptr @malloc(i64 4)
  store i32 2, ptr %block
  ret ptr %block
}

define i32 @main() {
  %kept = call ptr @make()
  store i32 3, ptr %kept
  call void @free(ptr %kept)
  ret i32 0
}
