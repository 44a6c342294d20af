; A method that takes an i64 is given an i32.
@table = global ptr @method
@kept = global i64 0
define void @method(i64 %n) {
  store i64 %n, ptr @kept
  ret void
}

define i32 @main() {
  %f = load ptr, ptr @table
  call void %f(i32 -1) ; warning: broken-promise
  ret i32 0
}
