; A library function that returns is declared noreturn.
declare i32 @rand() noreturn

define i32 @main() {
  call i32 @rand() ; warning: broken-promise
  ret i32 0
}
