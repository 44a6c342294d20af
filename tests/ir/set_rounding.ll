; Rounding to nearest is the one mode that can be set.
define i32 @main() {
  %mode = call i32 @llvm.get.rounding()
  call void @llvm.set.rounding(i32 %mode)
  call void @llvm.set.rounding(i32 2) ; error: a mode other than to nearest
  ret i32 0
}
