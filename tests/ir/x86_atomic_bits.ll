; The atomic operations on bits that LLVM has for x86, and those that give a flag. The output is that of a native run.
target triple = "x86_64-unknown-linux-gnu"

@format = constant [19 x i8] c"%x %x %x %d %d %d\0A\00"
@flags = constant [13 x i8] c"%d %d %d %x\0A\00"
@word = global i32 5

declare i32 @printf(ptr, ...)
declare i32 @llvm.x86.atomic.bts.i32(ptr, i8)
declare i32 @llvm.x86.atomic.btc.i32(ptr, i8)
declare i32 @llvm.x86.atomic.btr.i32(ptr, i8)
declare i8 @llvm.x86.atomic.bts.rm.i32(ptr, i32)
declare i8 @llvm.x86.atomic.btc.rm.i32(ptr, i32)
declare i8 @llvm.x86.atomic.btr.rm.i32(ptr, i32)
declare i8 @llvm.x86.atomic.sub.cc.i32(ptr, i32, i32)
declare i8 @llvm.x86.atomic.and.cc.i32(ptr, i32, i32)
declare i8 @llvm.x86.atomic.xor.cc.i32(ptr, i32, i32)

define i32 @main() {
  %a = call i32 @llvm.x86.atomic.bts.i32(ptr @word, i8 1)
  %b = call i32 @llvm.x86.atomic.btc.i32(ptr @word, i8 2)
  %c = call i32 @llvm.x86.atomic.btr.i32(ptr @word, i8 1)
  %d = call i8 @llvm.x86.atomic.bts.rm.i32(ptr @word, i32 31)
  %e = call i8 @llvm.x86.atomic.btc.rm.i32(ptr @word, i32 31)
  %f = call i8 @llvm.x86.atomic.btr.rm.i32(ptr @word, i32 4)
  %d.int = zext i8 %d to i32
  %e.int = zext i8 %e to i32
  %f.int = zext i8 %f to i32
  call i32 (ptr, ...) @printf(ptr @format, i32 %a, i32 %b, i32 %c, i32 %d.int, i32 %e.int, i32 %f.int)

  %zero = call i8 @llvm.x86.atomic.sub.cc.i32(ptr @word, i32 1, i32 4)
  %negative = call i8 @llvm.x86.atomic.xor.cc.i32(ptr @word, i32 -2, i32 8)
  %nonzero = call i8 @llvm.x86.atomic.and.cc.i32(ptr @word, i32 1, i32 5)
  %zero.int = zext i8 %zero to i32
  %negative.int = zext i8 %negative to i32
  %nonzero.int = zext i8 %nonzero to i32
  %last = load i32, ptr @word
  call i32 (ptr, ...) @printf(ptr @flags, i32 %zero.int, i32 %negative.int, i32 %nonzero.int, i32 %last)
  ret i32 0
}
