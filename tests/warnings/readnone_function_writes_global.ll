; Attributes that were copied from another function say that this one has no effects.
@count = global i32 0
define void @bump() readnone {
  store i32 1, ptr @count ; warning: broken-promise
  ret void
}

define i32 @main() {
  call void @bump()
  ret i32 0
}
