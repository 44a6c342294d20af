; The call does not repeat fastcc.
define fastcc i32 @one() {
  ret i32 1
}

define i32 @main() {
  %v = call i32 @one() ; warning: broken-promise
  ret i32 0
}
