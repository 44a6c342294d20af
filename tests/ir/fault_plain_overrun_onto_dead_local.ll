; With plain pointers, the byte past %small is also one that %large once had.
; flags: --pointers=plain
@escaped = global ptr null

define void @earlier() noinline {
  %large = alloca [64 x i8]
  store ptr %large, ptr @escaped
  ret void
}

define i32 @main() {
  call void @earlier()
  %small = alloca i8
  store ptr %small, ptr @escaped
  %past = getelementptr i8, ptr %small, i32 1
  store i8 0, ptr %past ; fault: out-of-bounds
  ret i32 0
}
