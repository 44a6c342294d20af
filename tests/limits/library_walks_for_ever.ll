; flags: --timeout=200ms
; exit: 124
; The library calls the library 2^64 times, and no instruction of the program's runs meanwhile.
@count = global i64 -1
declare ptr @lfind(ptr, ptr, ptr, i64, ptr)
declare i32 @getpagesize()

define i32 @main() {
  call ptr @lfind(ptr null, ptr null, ptr @count, i64 0, ptr @getpagesize)
  ret i32 0
}
