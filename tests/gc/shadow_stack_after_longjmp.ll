; longjmp does not pop the chain, so a runtime that forgets to restore it walks into a dead frame.
@llvm_gc_root_chain = external global ptr
@buffer = global [64 x i64] zeroinitializer

declare void @llvm.gcroot(ptr, ptr)
declare i32 @_setjmp(ptr) returns_twice
declare void @longjmp(ptr, i32)

define void @leaves() gc "shadow-stack" {
  %r = alloca ptr
  call void @llvm.gcroot(ptr %r, ptr null)
  call void @longjmp(ptr @buffer, i32 1)
  unreachable
}

define i32 @main() {
  %jumped = call i32 @_setjmp(ptr @buffer)
  %first = icmp eq i32 %jumped, 0
  br i1 %first, label %call, label %walk
call:
  call void @leaves()
  ret i32 1
walk:
  %head = load ptr, ptr @llvm_gc_root_chain
  %next = load ptr, ptr %head ; fault: use-after-return
  ret i32 0
}
