; Native code gives two arrays the same room, since their lifetimes do not overlap.
declare void @llvm.lifetime.start.p0(i64, ptr)
declare void @llvm.lifetime.end.p0(i64, ptr)
define i32 @main() {
  %a = alloca [5000000 x i8]
  %b = alloca [5000000 x i8]
  call void @llvm.lifetime.start.p0(i64 -1, ptr %a)
  store volatile i8 1, ptr %a
  call void @llvm.lifetime.end.p0(i64 -1, ptr %a)
  call void @llvm.lifetime.start.p0(i64 -1, ptr %b)
  store volatile i8 1, ptr %b
  call void @llvm.lifetime.end.p0(i64 -1, ptr %b)
  ret i32 0
}
