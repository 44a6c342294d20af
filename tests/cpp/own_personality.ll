; Only the program's personality function knows what its clauses mean.
@kind = constant i8 0
@exception = global [4 x i64] zeroinitializer, align 16

declare i32 @_Unwind_RaiseException(ptr)

define i32 @personality(...) {
  ret i32 6
}

define i32 @main() personality ptr @personality {
  %failure = invoke i32 @_Unwind_RaiseException(ptr @exception) to label %missed unwind label %caught ; error: own personality function
missed:
  ret i32 %failure
caught:
  landingpad { ptr, i32 } catch ptr @kind
  ret i32 0
}
