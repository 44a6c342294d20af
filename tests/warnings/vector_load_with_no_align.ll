; With no align, a load promises the alignment of its type. The elements follow an 8-byte length.
declare ptr @calloc(i64, i64)
declare void @free(ptr)

define i32 @main() {
  %m = call ptr @calloc(i64 64, i64 1)
  %p = getelementptr i8, ptr %m, i64 8
  %v = load volatile <2 x double>, ptr %p ; warning: broken-promise
  call void @free(ptr %m)
  ret i32 0
}
