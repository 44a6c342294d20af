; exit: 7
; flags: --max-heap=1MiB
; allocations: 0 -> 0
@_ZSt7nothrow = external global i8
declare ptr @_ZnamRKSt9nothrow_t(i64, ptr)
declare ptr @_ZSt15set_new_handlerPFvvE(ptr)
declare void @exit(i32)

define void @handler() {
  call void @exit(i32 7)
  unreachable
}

define i32 @main() {
  call ptr @_ZSt15set_new_handlerPFvvE(ptr @handler)
  %unused = call ptr @_ZnamRKSt9nothrow_t(i64 2000000, ptr @_ZSt7nothrow) builtin
  ret i32 0
}
