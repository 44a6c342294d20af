; The callee takes a struct by value, and the call passes a plain pointer.
%pair = type { i64, i64, i64 }
define i64 @first(ptr byval(%pair) %p) {
  %v = load i64, ptr %p
  ret i64 %v
}

define i32 @main() {
  %a = alloca %pair
  store %pair zeroinitializer, ptr %a
  %v = call i64 @first(ptr %a) ; warning: broken-promise
  ret i32 0
}
