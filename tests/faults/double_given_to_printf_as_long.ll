; A double is given to %Lf.
declare i32 @printf(ptr, ...)
@format = constant [5 x i8] c"%Lf\0A\00"
define i32 @main() {
  call i32 (ptr, ...) @printf(ptr @format, double 1.5) ; fault: bad-call
  ret i32 0
}
