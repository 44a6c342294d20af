; The call passes a struct by value, and the callee takes a plain pointer.
%pair = type { i64, i64, i64 }
define i64 @first(ptr %p) {
  %v = load i64, ptr %p
  ret i64 %v
}

define i32 @main() {
  %a = alloca %pair
  store %pair zeroinitializer, ptr %a
  %v = call i64 @first(ptr byval(%pair) %a) ; warning: broken-promise
  ret i32 0
}
