; Leaves 100,000 blocks on a quick list. Step 500,003 is the first after the release.
declare ptr @malloc(i64)
declare i64 @irrun_arena_mark()
declare void @irrun_arena_release(i64)

define void @main() {
entry:
  %mark = call i64 @irrun_arena_mark()
  br label %loop
loop:
  %i = phi i32 [ 1, %entry ], [ %next, %loop ]
  call ptr @malloc(i64 16)
  %next = add i32 %i, 1
  %again = icmp ult i32 %i, 100000
  br i1 %again, label %loop, label %done
done:
  call void @irrun_arena_release(i64 %mark)
  br label %reuse
reuse:
  call ptr @malloc(i64 16)
  call ptr @malloc(i64 32)
  ret void
}
