; Without noundef the argument is only poison, but the callee tests it.
define i1 @isEmpty(ptr nonnull %list) {
  %r = icmp eq ptr %list, null
  ret i1 %r
}

define i32 @main() {
  %v = call i1 @isEmpty(ptr null) ; warning: broken-promise
  ret i32 0
}
