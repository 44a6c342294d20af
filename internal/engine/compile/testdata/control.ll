; A seed for FuzzRun, with the ways of leaving a function that the other seeds lack.
@_ZTIi = external constant ptr
@jump = global [32 x i64] zeroinitializer
@numbers = global [4 x i32] [i32 4, i32 1, i32 3, i32 2]
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @start, ptr null }]
@llvm.global_dtors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @grow, ptr null }]

declare ptr @__cxa_allocate_exception(i64)
declare void @__cxa_throw(ptr, ptr, ptr)
declare ptr @__cxa_begin_catch(ptr)
declare void @__cxa_end_catch()
declare i32 @__gxx_personality_v0(...)
declare i32 @llvm.eh.typeid.for(ptr)
declare i32 @setjmp(ptr)
declare void @longjmp(ptr, i32)
declare void @qsort(ptr, i64, i64, ptr)
declare i32 @atexit(ptr)
declare ptr @malloc(i64)
declare ptr @llvm.stacksave()
declare void @llvm.stackrestore(ptr)
declare void @llvm.lifetime.start.p0(i64, ptr)
declare void @llvm.lifetime.end.p0(i64, ptr)

define void @start() {
  call i32 @atexit(ptr @grow)
  ret void
}

define void @grow() {
  %fixed = alloca [2 x ptr]
  call void @llvm.lifetime.start.p0(i64 16, ptr %fixed)
  %depth = call ptr @llvm.stacksave()
  %count = load i32, ptr @numbers
  %varying = alloca ptr, i32 %count
  %block = call ptr @malloc(i64 24)
  store ptr %block, ptr %varying
  store ptr %varying, ptr %fixed
  call void @llvm.stackrestore(ptr %depth)
  call void @llvm.lifetime.end.p0(i64 16, ptr %fixed)
  ret void
}

define i32 @throw(ptr %a, ptr %b) {
  %exception = call ptr @__cxa_allocate_exception(i64 4)
  store i32 7, ptr %exception
  call void @__cxa_throw(ptr %exception, ptr @_ZTIi, ptr null)
  unreachable
}

define i32 @leap(ptr %a, ptr %b) {
  call void @grow()
  call void @longjmp(ptr @jump, i32 1)
  unreachable
}

define i32 @forward(ptr %a, ptr %b) {
  %order = musttail call i32 @leap(ptr %a, ptr %b)
  ret i32 %order
}

define void @sort() personality ptr @__gxx_personality_v0 {
  invoke void @qsort(ptr @numbers, i64 4, i64 4, ptr @throw) to label %done unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } cleanup filter [1 x ptr] [ptr @_ZTIi]
  call void @grow()
  resume { ptr, i32 } %caught
done:
  ret void
}

define i32 @main() personality ptr @__gxx_personality_v0 {
entry:
  %again = call i32 @setjmp(ptr @jump)
  switch i32 %again, label %done [ i32 0, label %try ]
try:
  invoke void @sort() to label %done unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } catch ptr @_ZTIi
  %exception = extractvalue { ptr, i32 } %caught, 0
  %wanted = call i32 @llvm.eh.typeid.for(ptr @_ZTIi)
  call ptr @__cxa_begin_catch(ptr %exception)
  call void @__cxa_end_catch()
  call void @qsort(ptr @numbers, i64 4, i64 4, ptr @forward)
  indirectbr ptr blockaddress(@main, %done), [label %done]
done:
  %status = phi i32 [ 0, %entry ], [ 1, %try ], [ %wanted, %pad ]
  ret i32 %status
}
