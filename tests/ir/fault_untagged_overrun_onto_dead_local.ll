; The pointer has lost its tag, and the byte past %small is also one that %large once had.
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
  %address = ptrtoint ptr %small to i64
  %hidden = xor i64 %address, -1
  %revealed = xor i64 %hidden, -1
  %untagged = inttoptr i64 %revealed to ptr
  %past = getelementptr i8, ptr %untagged, i32 1
  store i8 0, ptr %past ; fault: out-of-bounds
  ret i32 0
}
