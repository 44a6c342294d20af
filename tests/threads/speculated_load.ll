; An optimiser has moved a load above the test that guards it. It races, and its result is not used.
@value = global i32 0
@wanted = global i1 false

declare i32 @pthread_create(ptr, ptr, ptr, ptr)
declare i32 @pthread_join(i64, ptr)

define ptr @writer(ptr %unused) {
  store i32 1, ptr @value
  ret ptr null
}

define i32 @main() {
  %thread = alloca i64
  call i32 @pthread_create(ptr %thread, ptr null, ptr @writer, ptr null)
  %wanted = load i1, ptr @wanted
  %early = load i32, ptr @value
  %result = select i1 %wanted, i32 %early, i32 0
  %handle = load i64, ptr %thread
  call i32 @pthread_join(i64 %handle, ptr null)
  ret i32 %result
}
