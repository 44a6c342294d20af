; No limit on a run could stop the arithmetic in an initializer, so its size is bounded.
@low = global i8 trunc (i8388608 sub (i8388608 0, i8388608 1) to i8) ; error: too large for a constant expression

define i32 @main() {
  ret i32 0
}
