; exit: 7
; The unread blocks are there to bring on a collection.
@isFinalized = global i1 false
declare ptr @GC_malloc(i64)
declare void @GC_register_finalizer(ptr, ptr, ptr, ptr, ptr)

define void @finalize(ptr %object, ptr %data) {
  store i1 true, ptr @isFinalized
  ret void
}

define void @abandon() noinline {
  %object = call ptr @GC_malloc(i64 16)
  call void @GC_register_finalizer(ptr %object, ptr @finalize, ptr null, ptr null, ptr null)
  ret void
}

define i32 @main() {
entry:
  call void @abandon()
  br label %loop
loop:
  %count = phi i32 [ 0, %entry ], [ %next, %more ]
  %garbage = call ptr @GC_malloc(i64 1000)
  %done = load i1, ptr @isFinalized
  br i1 %done, label %finalized, label %more
more:
  %next = add i32 %count, 1
  %again = icmp ult i32 %next, 100000
  br i1 %again, label %loop, label %never
finalized:
  ret i32 7
never:
  ret i32 0
}
