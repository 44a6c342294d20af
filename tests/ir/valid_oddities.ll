; exit: 7
; Forms that LLVM accepts and few front ends write.
declare i32 @__gxx_personality_v0(...)

define i32 @seven() {
  ret i32 7
}

define i32 @main() personality ptr @__gxx_personality_v0 {
  %pair = alloca { i8, i32 }
  %field = getelementptr { i8, i32 }, ptr %pair, i32 0, i32 sub (i32 3, i32 2)
  %first = call i32 @seven()
      nounwind [ "mine"(token zeroinitializer, metadata !"note") ]
  store i32 %first, ptr %field
  %n = invoke i32 @seven() to label %choose unwind label %pad
choose:
  switch i32 %n, label %wrong [ i32 add (i32 3, i32 4), label %right ]
right:
  %result = load i32, ptr %field
  ret i32 %result
pad:
  %token = landingpad token cleanup
  br label %wrong
wrong:
  ret i32 1
}
