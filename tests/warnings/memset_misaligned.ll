; A short memset claims align 16, and so becomes movaps.
declare ptr @calloc(i64, i64)
declare void @free(ptr)
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define i32 @main() {
  %m = call ptr @calloc(i64 64, i64 1)
  %p = getelementptr i8, ptr %m, i64 8
  call void @llvm.memset.p0.i64(ptr align 16 %p, i8 0, i64 32, i1 false) ; warning: broken-promise
  call void @free(ptr %m)
  ret i32 0
}
