; A function that is taken not to return does.
declare i32 @rand()
define i32 @main() {
  call i32 @rand() noreturn
  unreachable ; fault: unreachable
}
