; Each round changes many cells, so the size of the trace ends it before the number of steps does.
declare void @llvm.memset.p0.i64(ptr, i8, i64, i1)

define void @main() {
  %grid = alloca [4 x [8 x i64]]
  br label %round
round:
  %fill = phi i8 [1, %0], [%next, %round]
  call void @llvm.memset.p0.i64(ptr %grid, i8 %fill, i64 256, i1 false)
  %next = add i8 %fill, 1
  br label %round
}
