; What people write: numbers in any order, definitions after their uses, and parts left behind.
@origin = global %point { i32 1, [2x i8] c"ab" }, comdat($missing)
declare i32 @twice(i32)
declare i32 @puts(ptr)
declare i32 @puts(ptr)

define i32 @main(i32) #7 {
  %9 = call i32 @twice(i32 %0), !tbaa !3, !dbg !4
  add i32 %9, 1
  %10 = add i32 %9, 2
  %2 = extractvalue %point zeroinitializer, 0
  ret i32 %10
  ret i32 %2
}

define i32 @twice(i32 %n) { %sum = add i32 %n, %n ret i32 %sum }
%point = type { i32, [2 x i8] }
!kept = !{!1, !2}
!1 = !{!2}
