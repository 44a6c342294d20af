; Each splat is evaluated once, not once for each lane.
; exit: 7
@seven = global i32 extractelement (<1024 x i32> splat (i32 extractelement (<1024 x i32> splat (i32 extractelement (<1024 x i32> splat (i32 extractelement (<1024 x i32> splat (i32 extractelement (<1024 x i32> splat (i32 7), i32 1023)), i32 1023)), i32 1023)), i32 1023)), i32 1023)

define i32 @main() {
  %status = load i32, ptr @seven
  ret i32 %status
}
