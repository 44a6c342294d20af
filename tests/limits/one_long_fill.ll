; flags: --max-steps=20
; exit: 124
; A limit can end a memset halfway.
@large = global [100000000 x i8] zeroinitializer

define i32 @main() {
  call void @llvm.memset.p0.i64(ptr @large, i8 1, i64 100000000, i1 false)
  ret i32 0
}
