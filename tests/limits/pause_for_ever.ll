; A wait for a signal that never comes ends with the time limit.
; flags: --timeout=100ms
; exit: 124
declare i32 @pause()

define i32 @main() {
  call i32 @pause()
  ret i32 0
}
