; No signal can come, so the wait is refused at once.
declare i32 @pause()

define i32 @main() {
  call i32 @pause() ; error: waits for a signal
  ret i32 0
}
