; Reading a number takes bounded time and memory, so there is a longest one.
declare ptr @calloc(i64, i64)
declare ptr @memset(ptr, i32, i64)
declare double @strtod(ptr, ptr)

define i32 @main() {
  %digits = call ptr @calloc(i64 17000001, i64 1)
  call ptr @memset(ptr %digits, i32 48, i64 17000000)
  call double @strtod(ptr %digits, ptr null) ; error: a number of more than 16777216 characters
  ret i32 0
}
