; flags: --allow=invalid-ir
; The use is reached by a path that skips the definition.
define i32 @main(i32 %argc) {
entry:
  %many = icmp sgt i32 %argc, 1
  br i1 %many, label %count, label %finish
count:
  %rest = sub i32 %argc, 1
  br label %finish
finish:
  ret i32 %rest ; fault: uninitialized
}
