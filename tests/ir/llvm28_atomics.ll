; Before LLVM 3.0 the atomic operations were intrinsics. Each returns the old value.
; exit: 42
@count = global i32 5

declare i32 @llvm.atomic.load.add.i32.p0i32(i32*, i32)
declare i32 @llvm.atomic.cmp.swap.i32.p0i32(i32*, i32, i32)
declare i32 @llvm.atomic.swap.i32.p0i32(i32*, i32)
declare void @llvm.memory.barrier(i1, i1, i1, i1, i1)

define i32 @main() {
  %five = call i32 @llvm.atomic.load.add.i32.p0i32(i32* @count, i32 2)
  call void @llvm.memory.barrier(i1 true, i1 true, i1 true, i1 true, i1 true)
  %seven = call i32 @llvm.atomic.cmp.swap.i32.p0i32(i32* @count, i32 %five, i32 100)
  call i32 @llvm.atomic.cmp.swap.i32.p0i32(i32* @count, i32 %seven, i32 37)
  %swapped = call i32 @llvm.atomic.swap.i32.p0i32(i32* @count, i32 %five)
  %last = load i32* @count
  %sum = add i32 %swapped, %last
  ret i32 %sum
}
