; The call says fastcc, and the definition does not.
define i32 @one() {
  ret i32 1
}

define i32 @main() {
  %v = call fastcc i32 @one() ; warning: broken-promise
  ret i32 0
}
