; An error routine is marked noreturn, and does not exit.
define void @fail() noreturn {
  ret void ; warning: broken-promise
}

define i32 @main() {
  call void @fail()
  ret i32 0
}
