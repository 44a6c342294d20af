; exit: 38
; system(NULL) says that there is no shell, and a command fails with ENOSYS.
@command = constant [5 x i8] c"true\00"
declare i32 @system(ptr)
declare ptr @__errno_location()

define i32 @main() {
  %shell = call i32 @system(ptr null)
  %status = call i32 @system(ptr @command)
  %location = call ptr @__errno_location()
  %errno = load i32, ptr %location
  %failure = add i32 %status, 1
  %wrong = or i32 %shell, %failure
  %code = add i32 %errno, %wrong
  ret i32 %code
}
