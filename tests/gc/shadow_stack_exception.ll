; An exception takes the functions that it leaves off the chain, whether or not they have a landing pad,
; and also when it passes through the library.
@llvm_gc_root_chain = linkonce global ptr null
@_ZTIi = external constant ptr
@format = constant [14 x i8] c"%s: depth %d\0A\00"
@s.throw = constant [6 x i8] c"throw\00"
@s.cleanup = constant [8 x i8] c"cleanup\00"
@s.caught = constant [7 x i8] c"caught\00"
@s.end = constant [4 x i8] c"end\00"
@numbers = global [2 x i32] [i32 2, i32 1]

declare i32 @printf(ptr, ...)
declare ptr @bsearch(ptr, ptr, i64, i64, ptr)
declare void @llvm.gcroot(ptr, ptr)
declare ptr @__cxa_allocate_exception(i64)
declare void @__cxa_throw(ptr, ptr, ptr)
declare ptr @__cxa_begin_catch(ptr)
declare void @__cxa_end_catch()
declare i32 @__gxx_personality_v0(...)

define void @show(ptr %title) {
entry:
  br label %loop
loop:
  %link = phi ptr [ @llvm_gc_root_chain, %entry ], [ %next, %loop ]
  %depth = phi i32 [ 0, %entry ], [ %deeper, %loop ]
  %next = load ptr, ptr %link
  %deeper = add i32 %depth, 1
  %end = icmp eq ptr %next, null
  br i1 %end, label %done, label %loop
done:
  call i32 (ptr, ...) @printf(ptr @format, ptr %title, i32 %depth)
  ret void
}

define i32 @thrower(ptr %a, ptr %b) gc "shadow-stack" {
  %r = alloca ptr
  call void @llvm.gcroot(ptr %r, ptr null)
  call void @show(ptr @s.throw)
  %thrown = call ptr @__cxa_allocate_exception(i64 4)
  call void @__cxa_throw(ptr %thrown, ptr @_ZTIi, ptr null)
  unreachable
}

define void @passes() gc "shadow-stack" {
  %r = alloca ptr
  call void @llvm.gcroot(ptr %r, ptr null)
  call ptr @bsearch(ptr @numbers, ptr @numbers, i64 2, i64 4, ptr @thrower)
  ret void
}

define void @cleans() gc "shadow-stack" personality ptr @__gxx_personality_v0 {
  %r = alloca ptr
  call void @llvm.gcroot(ptr %r, ptr null)
  invoke void @passes() to label %done unwind label %pad
done:
  ret void
pad:
  %caught = landingpad { ptr, i32 } cleanup
  call void @show(ptr @s.cleanup)
  resume { ptr, i32 } %caught
}

define void @catches() personality ptr @__gxx_personality_v0 {
  invoke void @cleans() to label %done unwind label %pad
done:
  ret void
pad:
  %caught = landingpad { ptr, i32 } catch ptr null
  %thrown = extractvalue { ptr, i32 } %caught, 0
  call ptr @__cxa_begin_catch(ptr %thrown)
  call void @show(ptr @s.caught)
  call void @__cxa_end_catch()
  ret void
}

define void @outer() gc "shadow-stack" {
  %r = alloca ptr
  call void @llvm.gcroot(ptr %r, ptr null)
  call void @catches()
  ret void
}

define i32 @main() {
  call void @outer()
  call void @catches()
  call void @show(ptr @s.end)
  ret i32 0
}
