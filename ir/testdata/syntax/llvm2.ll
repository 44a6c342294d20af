; LLVM 2.x: malloc, free and unwind are instructions, add serves floats, and pointers imply types.
deplibs = [ "c" ]
%count = type i32
%cell = type { %count, %cell* }
%0 = type { i32, void ()* }

@llvm.global_ctors = appending global [1 x %0] [%0 { i32 65535, void ()* @start }]
@text = linker_private constant [3 x i8] c"%d\00"
@other = alias internal void ()* @start
@bytes = alias bitcast (void ()* @start to i8*)
@room = global i64 mul (i64 ptrtoint (%cell* getelementptr (%cell* null, i32 1) to i64), i64 10)
@half = global double mul (double 1.5, double sitofp (i32 -2 to double))

declare i32 @printf(i8* nocapture, ...) nounwind
declare void @llvm.memcpy.i32(i8*, i8*, i32, i32)
declare void @make(%cell* sret)
declare i32 @llvm.ctlz.i32(i32)
declare void @llvm.dbg.declare(metadata, metadata)

define void @start() {
	unwind
}

define double @copy(%cell* byval %from, double) {
	malloc %cell, i32 2
	%one = malloc %cell, align 8
	call void @llvm.dbg.declare(metadata !{%cell* %one}, metadata !0), !dbg !1
	%raw = bitcast %cell* %2 to i8*
	call void @llvm.memcpy.i32(i8* %raw, i8* %raw, i32 16, i32 8)
	%next = getelementptr %cell* %from, i32 0, i32 1
	%link = volatile load %cell** %next, !local !{%cell* %one}
	volatile store %cell* %link, %cell** %next
	free %cell* %one
	%zeros = call i32 @llvm.ctlz.i32(i32 1)
	call i32 (i8*, ...)* @printf(i8* getelementptr ([3 x i8]* @text, i32 0, i32 0), i32 %zeros)
	invoke void @start() to label %done unwind label %failed
done:
	%sum = add double %0, 1.0
	ret double %sum
failed:
	ret double 0.0
}

!llvm.dbg.gv = !{!0}
!0 = metadata !{i32 524544, metadata !"one", null}
!1 = metadata !{i32 3, i32 7, metadata !0, null}
