; Each of these comes close to breaking a promise, but does no harm natively, optimised or not.
declare i32 @printf(ptr, ...)
declare ptr @calloc(i64, i64)
declare void @free(ptr)
declare void @llvm.assume(i1)
declare ptr @memcpy(ptr noundef nonnull, ptr noundef nonnull, i64)
@table = global ptr @low
@global = global i32 0
@format = constant [4 x i8] c"%d\0A\00"
!0 = !{}
define i32 @low(i32 %n) {
  ret i32 %n
}
define void @ignore(ptr nonnull %p) {
  ret void
}
define void @setIf(ptr %p, i1 %wanted) {
  br i1 %wanted, label %set, label %done
set:
  store i32 1, ptr %p
  br label %done
done:
  ret void
}
define i32 @copied(ptr byval(i32) %p) readonly {
  store i32 2, ptr %p
  %v = load i32, ptr %p
  ret i32 %v
}

define i32 @main() {
  %a = alloca i32
  store i32 0, ptr %a
  ; The callee of a tail call may be given an alloca that it leaves alone, or a copy of one.
  tail call void @setIf(ptr %a, i1 false)
  tail call void @setIf(ptr @global, i1 true)
  call void @setIf(ptr %a, i1 true)
  %two = tail call i32 @copied(ptr byval(i32) %a)
  ; Arguments may be too many or too wide, and a result may be ignored.
  %f = load ptr, ptr @table
  %three = call i32 %f(i64 3, ptr null)
  %unused = call double %f(i32 0)
  ; Poison may be passed around.
  call void @ignore(ptr null)
  %m = call ptr @calloc(i64 64, i64 1)
  %p = getelementptr i8, ptr %m, i64 8
  %poison = load ptr, ptr %m, !nonnull !0
  call ptr @memcpy(ptr null, ptr null, i64 0)
  ; Scalars may be misaligned, and so may a vector that says so.
  %odd = getelementptr i8, ptr %m, i64 1
  store i64 0, ptr %odd, align 8
  store <4 x i32> zeroinitializer, ptr %p, align 8
  store <4 x i32> zeroinitializer, ptr %m, align 16
  call void @free(ptr %m)
  %sum = add i32 %two, %three
  %isFive = icmp eq i32 %sum, 5
  call void @llvm.assume(i1 %isFive)
  ; Only floating-point arguments need the call to be variadic.
  call i32 @printf(ptr @format, i32 %sum)
  ret i32 0
}
