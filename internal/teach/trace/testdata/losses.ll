declare ptr @malloc(i64)

define i32 @main() {
  %slot = alloca ptr
  %first = call ptr @malloc(i64 4)
  %second = call ptr @malloc(i64 4)
  store i32 1, ptr %first ; loses #1
  store ptr %second, ptr %slot
  %again = load ptr, ptr %slot
  store ptr null, ptr %slot
  %value = load i32, ptr %again ; loses #2
  ret i32 %value
}
