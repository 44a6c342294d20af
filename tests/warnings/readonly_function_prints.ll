; A function that prints is marked as one that only reads.
declare i32 @putchar(i32)
define void @newline() memory(read) {
  call i32 @putchar(i32 10) ; warning: broken-promise
  ret void
}

define i32 @main() {
  call void @newline()
  ret i32 0
}
