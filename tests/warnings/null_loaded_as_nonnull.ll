; The end of a list is loaded with !nonnull.
@next = global ptr null
!0 = !{}

define i32 @main() {
  %p = load ptr, ptr @next, !nonnull !0, !noundef !0 ; warning: broken-promise
  ret i32 0
}
