; The callee returns a struct through sret, and the call does not say so.
%pair = type { i64, i64, i64 }
@table = global ptr @make
define void @make(ptr sret(%pair) %p) {
  store %pair zeroinitializer, ptr %p
  ret void
}

define i32 @main() {
  %a = alloca %pair
  %f = load ptr, ptr @table
  call void %f(ptr %a) ; warning: broken-promise
  ret i32 0
}
