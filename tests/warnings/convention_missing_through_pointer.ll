; A fastcc method is called through its table as a C function.
@table = global ptr @one
define fastcc i32 @one() {
  ret i32 1
}

define i32 @main() {
  %f = load ptr, ptr @table
  %right = call fastcc i32 %f()
  %wrong = call i32 %f() ; warning: broken-promise
  ret i32 0
}
