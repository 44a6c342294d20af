; exit: 7
; flags: --max-heap=1MiB
; allocations: 1 -> 1
; The one allocation that succeeds is the exception's.
declare ptr @_Znam(i64)
declare void @_ZdaPv(ptr)
declare ptr @__cxa_begin_catch(ptr)
declare void @__cxa_end_catch()
declare i32 @__gxx_personality_v0(...)

define void @attempt(i64 %size) {
  %block = call ptr @_Znam(i64 %size) builtin
  call void @_ZdaPv(ptr %block) builtin
  ret void
}

define i32 @main() personality ptr @__gxx_personality_v0 {
  invoke void @attempt(i64 2000000) to label %fits unwind label %full
fits:
  ret i32 0
full:
  %thrown = landingpad { ptr, i32 } catch ptr null
  %exception = extractvalue { ptr, i32 } %thrown, 0
  call ptr @__cxa_begin_catch(ptr %exception)
  call void @__cxa_end_catch()
  ret i32 7
}
