; A vector that is too large for registers is refused before any room is made for it.
define i32 @main() {
  %huge = load <65536 x i8388607>, ptr null ; error: keep it in memory
  ret i32 0
}
