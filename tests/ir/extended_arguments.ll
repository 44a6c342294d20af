; signext and zeroext widen a narrow argument for a receiver that takes more bits.
@three = private constant [10 x i8] c"%d %d %d\0A\00"
@unsigned = private constant [7 x i8] c"%u %x\0A\00"
@eight = private constant [25 x i8] c"%d %d %d %d %d %d %d %d\0A\00"
@target = global ptr @wide
@absolute = global ptr @abs

declare i32 @printf(ptr, ...)
declare i32 @vprintf(ptr, ptr)
declare i32 @abs(i8 signext)
declare i64 @labs(i32)
declare void @llvm.va_start(ptr)

define i32 @wide(i32 %n) {
  ret i32 %n
}

define void @forward(ptr %format, ...) {
  %list = alloca [32 x i8], align 16
  call void @llvm.va_start(ptr %list)
  call i32 @vprintf(ptr %format, ptr %list)
  ret void
}

define i32 @first(i32 %ignored, ...) {
  %list = alloca [32 x i8], align 16
  call void @llvm.va_start(ptr %list)
  %n = va_arg ptr %list, i32
  ret i32 %n
}

define i32 @main() {
  call i32 (ptr, ...) @printf(ptr @three, i8 signext -1, i16 signext -300, i8 zeroext -1)
  call i32 (ptr, ...) @printf(ptr @unsigned, i8 signext -1, i16 signext -2)

  ; The declaration's attribute serves a direct call. A call through a pointer has only its own.
  %declared = call i32 @abs(i8 -5)
  %abs = load ptr, ptr @absolute
  %indirect = call i32 %abs(i16 signext -6)
  %long = call i64 @labs(i32 zeroext -1)
  %high = lshr i64 %long, 24
  %top = trunc i64 %high to i32
  call i32 (ptr, ...) @printf(ptr @three, i32 %declared, i32 %indirect, i32 %top)

  %wide = load ptr, ptr @target
  %signed = call i32 %wide(i8 signext -7)
  %zeroed = call i32 %wide(i8 zeroext -7)
  %taken = call i32 (i32, ...) @first(i32 0, i16 signext -8)
  call i32 (ptr, ...) @printf(ptr @three, i32 %signed, i32 %zeroed, i32 %taken)

  ; The last three go on the stack.
  call void (ptr, ...) @forward(ptr @eight, i8 signext -1, i8 zeroext -2, i16 signext -3, i1 signext true,
      i1 zeroext true, i8 signext -6, i16 zeroext -7, i16 signext -8)
  ret i32 0
}
