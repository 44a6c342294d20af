; A method that returns a double is called as one that returns an integer.
@table = global ptr @method
@kept = global i64 0
define double @method() {
  ret double 1.0
}

define i32 @main() {
  %f = load ptr, ptr @table
  %v = call i64 %f() ; warning: broken-promise
  store i64 %v, ptr @kept
  ret i32 0
}
