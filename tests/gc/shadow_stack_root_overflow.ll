; Roots lie side by side in their entry, and one is still no way to reach the next.
declare void @llvm.gcroot(ptr, ptr)

define void @set(i64 %index) gc "shadow-stack" {
  %a = alloca ptr
  %b = alloca ptr
  call void @llvm.gcroot(ptr %a, ptr null)
  call void @llvm.gcroot(ptr %b, ptr null)
  %slot = getelementptr ptr, ptr %a, i64 %index
  store ptr null, ptr %slot ; fault: out-of-bounds
  ret void
}

define i32 @main() {
  call void @set(i64 0)
  call void @set(i64 1)
  ret i32 0
}
