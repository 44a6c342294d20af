; The call leaves out the type of printf, and passes a double.
declare i32 @printf(ptr, ...)
@format = constant [4 x i8] c"%f\0A\00"

define i32 @main() {
  call i32 @printf(ptr @format, double 1.5) ; warning: broken-promise
  ret i32 0
}
