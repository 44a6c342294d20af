; The chain as LLVM's lowering lays it out: roots with metadata come first, all start as null, and a function
; without roots has no entry. An ordinary tail call keeps its caller's entry, and a musttail call does not.
@llvm_gc_root_chain = external global ptr
@frame = constant [20 x i8] c" [roots=%d meta=%d:\00"
@root = constant [7 x i8] c" %s=%d\00"
@close = constant [2 x i8] c"]\00"
@label = constant [4 x i8] c"%s:\00"
@none = constant [2 x i8] c"-\00"
@int = constant [4 x i8] c"int\00"
@pair = constant [5 x i8] c"pair\00"
@s.fresh = constant [6 x i8] c"fresh\00"
@s.filled = constant [7 x i8] c"filled\00"
@s.tail = constant [5 x i8] c"tail\00"
@s.musttail = constant [9 x i8] c"musttail\00"
@s.end = constant [4 x i8] c"end\00"
@same = constant [14 x i8] c"same slot=%d\0A\00"

declare i32 @printf(ptr, ...)
declare i32 @putchar(i32)
declare void @llvm.gcroot(ptr, ptr)

define void @show(ptr %title) {
entry:
  call i32 (ptr, ...) @printf(ptr @label, ptr %title)
  %head = load ptr, ptr @llvm_gc_root_chain
  br label %frames
frames:
  %e = phi ptr [ %head, %entry ], [ %next, %closed ]
  %end = icmp eq ptr %e, null
  br i1 %end, label %done, label %frame
frame:
  %next = load ptr, ptr %e
  %map.at = getelementptr ptr, ptr %e, i32 1
  %map = load ptr, ptr %map.at
  %roots = load i32, ptr %map
  %metas.at = getelementptr i32, ptr %map, i32 1
  %metas = load i32, ptr %metas.at
  call i32 (ptr, ...) @printf(ptr @frame, i32 %roots, i32 %metas)
  br label %each
each:
  %i = phi i32 [ 0, %frame ], [ %i1, %print ]
  %described = icmp ult i32 %i, %metas
  br i1 %described, label %describe, label %print
describe:
  %meta.at = getelementptr { i32, i32, [0 x ptr] }, ptr %map, i32 0, i32 2, i32 %i
  %meta = load ptr, ptr %meta.at
  br label %print
print:
  %name = phi ptr [ %meta, %describe ], [ @none, %each ]
  %slot = getelementptr { ptr, ptr, [0 x ptr] }, ptr %e, i32 0, i32 2, i32 %i
  %value = load i32, ptr %slot
  call i32 (ptr, ...) @printf(ptr @root, ptr %name, i32 %value)
  %i1 = add i32 %i, 1
  %more = icmp ult i32 %i1, %roots
  br i1 %more, label %each, label %closed
closed:
  call i32 (ptr, ...) @printf(ptr @close)
  br label %frames
done:
  call i32 @putchar(i32 10)
  ret void
}

define void @rootless(ptr %title) gc "shadow-stack" {
  call void @show(ptr %title)
  ret void
}

define void @mixed() gc "shadow-stack" {
  %a = alloca ptr
  %b = alloca ptr
  %c = alloca ptr
  %d = alloca ptr
  store ptr inttoptr (i64 4 to ptr), ptr %d
  call void @llvm.gcroot(ptr %c, ptr null)
  call void @llvm.gcroot(ptr %b, ptr @pair)
  call void @llvm.gcroot(ptr %a, ptr null)
  call void @llvm.gcroot(ptr %d, ptr @int)
  call void @rootless(ptr @s.fresh)
  store ptr inttoptr (i64 1 to ptr), ptr %a
  store ptr inttoptr (i64 2 to ptr), ptr %b
  store ptr inttoptr (i64 3 to ptr), ptr %c
  call void @show(ptr @s.filled)
  %head = load ptr, ptr @llvm_gc_root_chain
  %first = getelementptr ptr, ptr %head, i32 2
  %is = icmp eq ptr %first, %b
  %wide = zext i1 %is to i32
  call i32 (ptr, ...) @printf(ptr @same, i32 %wide)
  ret void
}

define tailcc void @last(ptr %title) {
  call void @show(ptr %title)
  ret void
}

define tailcc void @tail(ptr %title) gc "shadow-stack" {
  %r = alloca ptr
  call void @llvm.gcroot(ptr %r, ptr null)
  store ptr inttoptr (i64 5 to ptr), ptr %r
  tail call tailcc void @last(ptr %title)
  ret void
}

define void @musttail(ptr %title) gc "shadow-stack" {
  %r = alloca ptr
  call void @llvm.gcroot(ptr %r, ptr null)
  store ptr inttoptr (i64 6 to ptr), ptr %r
  musttail call void @show(ptr %title)
  ret void
}

define void @outer() gc "shadow-stack" {
  %r = alloca ptr
  call void @llvm.gcroot(ptr %r, ptr null)
  store ptr inttoptr (i64 9 to ptr), ptr %r
  call void @mixed()
  call tailcc void @tail(ptr @s.tail)
  call void @musttail(ptr @s.musttail)
  ret void
}

define i32 @main() {
  call void @outer()
  call void @show(ptr @s.end)
  ret i32 0
}
