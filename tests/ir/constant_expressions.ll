; Constant expressions of older LLVMs are evaluated over the addresses of globals.
; exit: 29
@table = global [4 x i32] zeroinitializer
@third = alias i32, getelementptr ([4 x i32], ptr @table, i64 0, i64 3)
@distance = global i64 sub (i64 ptrtoint (ptr @third to i64), i64 ptrtoint (ptr @table to i64))
@chosen = global i64 select (i1 icmp ne (ptr @table, ptr null), i64 fptosi (double fmul (double 2.5, double 4.0) to i64), i64 0)
@lane = global i64 zext (i8 extractelement (<2 x i8> bitcast (i16 1793 to <2 x i8>), i32 1) to i64)

define i64 @main() {
  %twelve = load i64, ptr @distance
  %ten = load i64, ptr @chosen
  %seven = load i64, ptr @lane
  %part = add i64 %twelve, %ten
  %sum = add i64 %part, %seven
  ret i64 %sum
}
