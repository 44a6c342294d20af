; A tail call lends an alloca, which the callee keeps in a variable and passes on.
define void @set(ptr %p) {
  %field = getelementptr i32, ptr %p, i64 1
  store i32 1, ptr %field
  ret void
}
define void @fill(ptr %p) {
  %p.addr = alloca ptr
  store ptr %p, ptr %p.addr
  %q = load ptr, ptr %p.addr
  call void @set(ptr %q)
  ret void
}

define i32 @main() {
  %a = alloca [2 x i32]
  call void @fill(ptr %a)
  tail call void @fill(ptr %a) ; warning: broken-promise
  ret i32 0
}
