; Each operation is just past its limit. quiet/arithmetic_at_its_limits.ll has them just within it.
@sink = global i1 false

define void @use(i1 %bit) noinline {
  br i1 %bit, label %set, label %done
set:
  store i1 true, ptr @sink
  br label %done
done:
  ret void
}

define void @f1(i32 %a, i32 %b) {
  %result = add nsw i32 %a, %b ; warning: undefined-arithmetic
  %bit = icmp eq i32 %result, 0
  call void @use(i1 %bit)
  ret void
}

define void @f2(i8 %a, i8 %b) {
  %result = add nuw i8 %a, %b ; warning: undefined-arithmetic
  %bit = icmp eq i8 %result, 0
  call void @use(i1 %bit)
  ret void
}

define void @f3(i64 %a, i64 %b) {
  %result = sub nsw i64 %a, %b ; warning: undefined-arithmetic
  %bit = icmp eq i64 %result, 0
  call void @use(i1 %bit)
  ret void
}

define void @f4(i32 %a, i32 %b) {
  %result = sub nuw i32 %a, %b ; warning: undefined-arithmetic
  %bit = icmp eq i32 %result, 0
  call void @use(i1 %bit)
  ret void
}

define void @f5(i16 %a, i16 %b) {
  %result = mul nsw i16 %a, %b ; warning: undefined-arithmetic
  %bit = icmp eq i16 %result, 0
  call void @use(i1 %bit)
  ret void
}

define void @f6(i64 %a, i64 %b) {
  %result = mul nsw i64 %a, %b ; warning: undefined-arithmetic
  %bit = icmp eq i64 %result, 0
  call void @use(i1 %bit)
  ret void
}

define void @f7(i32 %a, i32 %b) {
  %result = mul nuw i32 %a, %b ; warning: undefined-arithmetic
  %bit = icmp eq i32 %result, 0
  call void @use(i1 %bit)
  ret void
}

define void @f8(i128 %a, i128 %b) {
  %result = add nsw i128 %a, %b ; warning: undefined-arithmetic
  %bit = icmp eq i128 %result, 0
  call void @use(i1 %bit)
  ret void
}

define void @f9(i32 %a, i32 %b) {
  %result = shl i32 %a, %b ; warning: undefined-arithmetic
  %bit = icmp eq i32 %result, 0
  call void @use(i1 %bit)
  ret void
}

define void @f10(i64 %a, i64 %b) {
  %result = lshr i64 %a, %b ; warning: undefined-arithmetic
  %bit = icmp eq i64 %result, 0
  call void @use(i1 %bit)
  ret void
}

define void @f11(i8 %a, i8 %b) {
  %result = ashr i8 %a, %b ; warning: undefined-arithmetic
  %bit = icmp eq i8 %result, 0
  call void @use(i1 %bit)
  ret void
}

define void @f12(i128 %a, i128 %b) {
  %result = shl i128 %a, %b ; warning: undefined-arithmetic
  %bit = icmp eq i128 %result, 0
  call void @use(i1 %bit)
  ret void
}

define void @f13(i32 %a, i32 %b) {
  %result = shl nsw i32 %a, %b ; warning: undefined-arithmetic
  %bit = icmp eq i32 %result, 0
  call void @use(i1 %bit)
  ret void
}

define void @f14(i32 %a, i32 %b) {
  %result = shl nuw i32 %a, %b ; warning: undefined-arithmetic
  %bit = icmp eq i32 %result, 0
  call void @use(i1 %bit)
  ret void
}

define void @f15(i32 %a, i32 %b) {
  %result = lshr exact i32 %a, %b ; warning: undefined-arithmetic
  %bit = icmp eq i32 %result, 0
  call void @use(i1 %bit)
  ret void
}

define void @f16(i32 %a, i32 %b) {
  %result = sdiv exact i32 %a, %b ; warning: undefined-arithmetic
  %bit = icmp eq i32 %result, 0
  call void @use(i1 %bit)
  ret void
}

define void @f17(i32 %a, i32 %b) {
  %result = or disjoint i32 %a, %b ; warning: undefined-arithmetic
  %bit = icmp eq i32 %result, 0
  call void @use(i1 %bit)
  ret void
}

define void @f18(i32 %a) {
  %result = trunc nuw i32 %a to i8 ; warning: undefined-arithmetic
  %bit = icmp eq i8 %result, 0
  call void @use(i1 %bit)
  ret void
}

define void @f19(i32 %a) {
  %result = trunc nsw i32 %a to i8 ; warning: undefined-arithmetic
  %bit = icmp eq i8 %result, 0
  call void @use(i1 %bit)
  ret void
}

define void @f20(i8 %a) {
  %result = zext nneg i8 %a to i32 ; warning: undefined-arithmetic
  %bit = icmp eq i32 %result, 0
  call void @use(i1 %bit)
  ret void
}

define void @f21(i32 %a) {
  %result = icmp samesign ult i32 %a, 5 ; warning: undefined-arithmetic
  %bit = icmp eq i1 %result, 0
  call void @use(i1 %bit)
  ret void
}

define void @f22(double %a) {
  %result = fptosi double %a to i32 ; warning: undefined-arithmetic
  %bit = icmp eq i32 %result, 0
  call void @use(i1 %bit)
  ret void
}

define void @f23(float %a) {
  %result = fptosi float %a to i64 ; warning: undefined-arithmetic
  %bit = icmp eq i64 %result, 0
  call void @use(i1 %bit)
  ret void
}

define void @f24(double %a) {
  %result = fptoui double %a to i32 ; warning: undefined-arithmetic
  %bit = icmp eq i32 %result, 0
  call void @use(i1 %bit)
  ret void
}

define void @f25(float %a) {
  %result = fptosi float %a to i8 ; warning: undefined-arithmetic
  %bit = icmp eq i8 %result, 0
  call void @use(i1 %bit)
  ret void
}

define void @f26(double %a) {
  %result = fptoui double %a to i64 ; warning: undefined-arithmetic
  %bit = icmp eq i64 %result, 0
  call void @use(i1 %bit)
  ret void
}

define void @f27(x86_fp80 %a) {
  %result = fptosi x86_fp80 %a to i64 ; warning: undefined-arithmetic
  %bit = icmp eq i64 %result, 0
  call void @use(i1 %bit)
  ret void
}

define void @f28(i32 %a) {
  %result = call i32 @llvm.abs.i32(i32 %a, i1 true) ; warning: undefined-arithmetic
  %bit = icmp eq i32 %result, 0
  call void @use(i1 %bit)
  ret void
}

define void @f29(i32 %a) {
  %result = call i32 @llvm.ctlz.i32(i32 %a, i1 true) ; warning: undefined-arithmetic
  %bit = icmp eq i32 %result, 0
  call void @use(i1 %bit)
  ret void
}

define void @f30(i32 %a) {
  %result = sub nsw i32 %a, 1 ; warning: undefined-arithmetic
  %bit = icmp eq i32 %result, 0
  call void @use(i1 %bit)
  ret void
}

define void @f31(i32 %a) {
  %result = shl nsw i32 %a, 2 ; warning: undefined-arithmetic
  %bit = icmp eq i32 %result, 0
  call void @use(i1 %bit)
  ret void
}

define i32 @main() {
  call void @f1(i32 2147483647, i32 1)
  call void @f2(i8 200, i8 56)
  call void @f3(i64 -9223372036854775808, i64 1)
  call void @f4(i32 1, i32 2)
  call void @f5(i16 256, i16 128)
  call void @f6(i64 4294967296, i64 2147483648)
  call void @f7(i32 65536, i32 65536)
  call void @f8(i128 170141183460469231731687303715884105727, i128 1)
  call void @f9(i32 1, i32 32)
  call void @f10(i64 1, i64 -1)
  call void @f11(i8 1, i8 8)
  call void @f12(i128 1, i128 128)
  call void @f13(i32 1, i32 31)
  call void @f14(i32 3, i32 31)
  call void @f15(i32 5, i32 1)
  call void @f16(i32 7, i32 2)
  call void @f17(i32 3, i32 1)
  call void @f18(i32 256)
  call void @f19(i32 128)
  call void @f20(i8 -1)
  call void @f21(i32 -1)
  call void @f22(double 2147483648.0)
  call void @f23(float 0x7FF8000000000000)
  call void @f24(double -1.0)
  call void @f25(float -129.0)
  call void @f26(double 0x43F0000000000000)
  call void @f27(x86_fp80 0xK403E8000000000000000)
  call void @f28(i32 -2147483648)
  call void @f29(i32 0)
  call void @f30(i32 -2147483648)
  call void @f31(i32 536870912)
  ret i32 0
}
