; A method that returns a float is called as one that returns a double.
@table = global ptr @method
@kept = global i64 0
define float @method() {
  ret float 1.0
}

define i32 @main() {
  %f = load ptr, ptr @table
  %v = call double %f() ; warning: broken-promise
  store double %v, ptr @kept
  ret i32 0
}
