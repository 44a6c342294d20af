; The name of a struct in an intrinsic's suffix may have dots in it.
; exit: 7
%struct.foo = type { i32 }
declare %struct.foo* @llvm.ptr.annotation.p0s_struct.foos(%struct.foo*, i8*, i8*, i32)

define i32 @main() {
  %foo = alloca %struct.foo
  %same = call %struct.foo* @llvm.ptr.annotation.p0s_struct.foos(%struct.foo* %foo, i8* null, i8* null, i32 0)
  store %struct.foo { i32 7 }, %struct.foo* %same
  %field = bitcast %struct.foo* %foo to i32*
  %value = load i32, i32* %field
  ret i32 %value
}
