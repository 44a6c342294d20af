; Fills a heap array with squares, prints them, and frees it.
@format = constant [18 x i8] c"%d squared is %d\0A\00"

declare ptr @malloc(i64)
declare void @free(ptr)
declare i32 @printf(ptr, ...)

define i32 @main() {
entry:
  %squares = call ptr @malloc(i64 20)
  br label %fill

fill:
  %i = phi i32 [ 0, %entry ], [ %n, %fill ]
  %n = add i32 %i, 1
  %square = mul i32 %n, %n
  %slot = getelementptr i32, ptr %squares, i32 %i
  store i32 %square, ptr %slot
  %unfilled = icmp slt i32 %n, 5
  br i1 %unfilled, label %fill, label %show

show:
  %j = phi i32 [ 0, %fill ], [ %m, %show ]
  %m = add i32 %j, 1
  %cell = getelementptr i32, ptr %squares, i32 %j
  %value = load i32, ptr %cell
  call i32 (ptr, ...) @printf(ptr @format, i32 %m, i32 %value)
  %unshown = icmp slt i32 %m, 5
  br i1 %unshown, label %show, label %done

done:
  call void @free(ptr %squares)
  ret i32 0
}
