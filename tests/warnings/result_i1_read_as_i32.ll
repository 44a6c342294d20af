; A method that returns an i1 is called as one that returns an i32.
@table = global ptr @method
@kept = global i64 0
define i1 @method() {
  ret i1 true
}

define i32 @main() {
  %f = load ptr, ptr @table
  %v = call i32 %f() ; warning: broken-promise
  store i32 %v, ptr @kept
  ret i32 0
}
