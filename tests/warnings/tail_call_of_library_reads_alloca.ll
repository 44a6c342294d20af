; A tail call gives the library a local string.
declare i64 @strlen(ptr)

define i32 @main() {
  %a = alloca i8
  store i8 0, ptr %a
  %n = tail call i64 @strlen(ptr %a) ; warning: broken-promise
  ret i32 0
}
