; What a code generator settles: questions about constants, slots that it fills, and checked loads from tables.
@table = constant [2 x ptr] [ptr null, ptr @show]
@near = constant [2 x i32] [i32 0, i32 trunc (i64 sub (i64 ptrtoint (ptr @show to i64), i64 ptrtoint (ptr @near to i64)) to i32)]

define void @dirty_the_stack() noinline {
  %junk = alloca [256 x i8]
  call void @llvm.memset.p0.i64(ptr %junk, i8 7, i64 256, i1 true)
  ret void
}

define i64 @new_root() noinline gc "shadow-stack" {
  %slot = alloca ptr
  call void @llvm.gcroot(ptr %slot, ptr null)
  %held = load i64, ptr %slot
  ret i64 %held
}

define i32 @main() gc "shadow-stack" {
  %literal = call i1 @llvm.is.constant.v2i8(<2 x i8> <i8 1, i8 2>)
  %literal.wide = zext i1 %literal to i64
  call void @show(i64 %literal.wide)
  %address = call i1 @llvm.is.constant.i64(i64 ptrtoint (ptr @table to i64))
  %address.wide = zext i1 %address to i64
  call void @show(i64 %address.wide)
  %null = call i64 @llvm.objectsize.i64.p0(ptr null, i1 false, i1 false, i1 false)
  call void @show(i64 %null)
  %unknown = call i64 @llvm.objectsize.i64.p0(ptr null, i1 false, i1 true, i1 false)
  call void @show(i64 %unknown)

  %canary = alloca ptr
  call void @llvm.stackprotector(ptr inttoptr (i64 5 to ptr), ptr %canary)
  %guard = load i64, ptr %canary
  call void @show(i64 %guard)

  call void @dirty_the_stack()
  %cleared = call i64 @new_root()
  call void @show(i64 %cleared)
  %set = alloca ptr
  store ptr inttoptr (i64 6 to ptr), ptr %set
  call void @llvm.gcroot(ptr %set, ptr null)
  %kept = load i64, ptr %set
  call void @show(i64 %kept)

  %checked = call { ptr, i1 } @llvm.type.checked.load(ptr @table, i32 8, metadata !"class")
  %method = extractvalue { ptr, i1 } %checked, 0
  %passed = extractvalue { ptr, i1 } %checked, 1
  %truth = zext i1 %passed to i64
  call void %method(i64 %truth)
  %relative = call { ptr, i1 } @llvm.type.checked.load.relative(ptr @near, i32 4, metadata !"class")
  %same = extractvalue { ptr, i1 } %relative, 0
  call void %same(i64 2)
  ret i32 0
}

@format = private constant [5 x i8] c"%lx\0A\00"
declare i32 @printf(ptr, ...)

define void @show(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}
