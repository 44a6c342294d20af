; A resolver that gives its own ifunc would be asked for ever.
@endless = ifunc void (), ptr @resolver

define ptr @resolver() {
  ret ptr @endless
}

define i32 @main() {
  call void @endless() ; fault: bad-call
  ret i32 0
}
