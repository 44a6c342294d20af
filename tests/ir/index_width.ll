; An index of 32 bits wraps within the low half of a pointer, and so does a mask. Each check sets a bit.
; exit: 15
target datalayout = "e-p:64:64:64:32"
@high = global ptr inttoptr (i64 u0x5FFFFFFFF to ptr)
@folded = global ptr getelementptr (i8, ptr inttoptr (i64 u0x5FFFFFFFF to ptr), i32 2)
declare ptr @llvm.ptrmask.p0.i32(ptr, i32)

define i32 @is(ptr %got, i64 %want, i32 %bit) {
  %address = ptrtoint ptr %got to i64
  %same = icmp eq i64 %address, %want
  %score = select i1 %same, i32 %bit, i32 0
  ret i32 %score
}

define i32 @main() {
  %high = load ptr, ptr @high
  %carried = getelementptr i8, ptr %high, i32 2
  %a = call i32 @is(ptr %carried, i64 u0x500000001, i32 1)
  %truncated = getelementptr i8, ptr %high, i64 u0x100000000
  %b = call i32 @is(ptr %truncated, i64 u0x5FFFFFFFF, i32 2)
  %masked = call ptr @llvm.ptrmask.p0.i32(ptr %high, i32 -16)
  %c = call i32 @is(ptr %masked, i64 u0x5FFFFFFF0, i32 4)
  %folded = load ptr, ptr @folded
  %d = call i32 @is(ptr %folded, i64 u0x500000001, i32 8)
  %ab = or i32 %a, %b
  %cd = or i32 %c, %d
  %all = or i32 %ab, %cd
  ret i32 %all
}
