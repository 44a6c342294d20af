; exit: 2
; allocations: 2 -> 1
; The library's operator new[] goes through the program's operator new, which counts.
@calls = global i32 0
declare ptr @malloc(i64)
declare void @free(ptr)
declare ptr @_Znam(i64)
declare void @_ZdaPv(ptr)

define void @count() {
  %old = load i32, ptr @calls
  %new = add i32 %old, 1
  store i32 %new, ptr @calls
  ret void
}

define ptr @_Znwm(i64 %size) {
  call void @count()
  %block = call ptr @malloc(i64 %size)
  ret ptr %block
}

define void @_ZdlPv(ptr %block) {
  call void @count()
  call void @free(ptr %block)
  ret void
}

define i32 @main() {
  %array = call ptr @_Znam(i64 8) builtin
  call void @_ZdaPv(ptr %array) builtin
  %unnoticed = call ptr @malloc(i64 8)
  call void @free(ptr %unnoticed)
  %calls = load i32, ptr @calls
  ret i32 %calls
}
