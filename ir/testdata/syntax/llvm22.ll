; Current syntax: one of every instruction, clause and kind of constant.
target datalayout = "e-m:w-i64:64-f80:128-n8:16:32:64-S128"
target triple = "x86_64-pc-windows-msvc"
module asm "nop"

%opaque = type opaque
%"odd name" = type <{ i8, [0 x ptr] }>
$shared = comdat largest

@0 = private unnamed_addr constant [3 x i8] c"\\\22\FF", section "names", align 1
@shared = weak_odr dso_local hidden thread_local local_unnamed_addr addrspace(1) externally_initialized global i8 -1, comdat, code_model "large", !note !0
@wide = global { i128, i1, i65 } { i128 -170141183460469231731687303715884105728, i1 true, i65 u0x10000000000000000 }
@floats = global { half, bfloat, float, double, x86_fp80, fp128, ppc_fp128 } { half 1.5, bfloat 0xR3F80,
  float 0x7FF4000000000000, double -0.0, x86_fp80 0xK3FFF8000000000000000,
  fp128 0xL00000000000000013FFF000000000000, ppc_fp128 0xM3FF00000000000000000000000000000 }
@packed = global %"odd name" <{ i8 undef, [0 x ptr] poison }>
@labels = global [1 x ptr] [ptr blockaddress(@control, %7)]
@inside = alias i8, getelementptr inbounds nuw inrange(-1, 2) (i8, ptr @0, i64 1)
@chosen = ifunc void (), ptr @resolve

declare extern_weak cc 10 void @handle(target("spirv.Image", float, 1), <vscale x 2 x i64>)
declare i32 @__CxxFrameHandler3(...)

define internal ptr @resolve() prefix i32 1 prologue i8 -112 {
  ret ptr dso_local_equivalent @resolve
}

define fastcc noundef range(i32 0, 9) i32 @values(i32 signext %x, <2 x float> %v, ptr byval([2 x i8]) align 2 captures(none) %p) #1 alignstack(16) gc "shadow-stack" {
  %a = add nuw nsw i32 %x, 1 /* a comment */
  %b = ashr exact i32 %a, 1
  %c = or disjoint i32 %b, 2
  %d = zext nneg i32 %c to i64
  %e = icmp samesign ult i64 %d, 3
  %f = fmul fast <2 x float> %v, splat (float 2.0)
  %g = fneg nnan nsz <2 x float> %f
  %h = fcmp oeq <2 x float> %f, %g
  %i = select <2 x i1> %h, <2 x float> %f, <2 x float> zeroinitializer
  %j = shufflevector <2 x float> %i, <2 x float> poison, <3 x i32> <i32 1, i32 0, i32 poison>
  %k = extractelement <3 x float> %j, i8 0
  %l = insertelement <2 x float> %v, float %k, i64 1
  %m = insertvalue { i8, [2 x i32] } undef, i32 %x, 1, 0
  %n = extractvalue { i8, [2 x i32] } %m, 1, 0, !note !{i8 1}
  %o = freeze i32 %n
  %q = call i32 @llvm.smax(i32 %o, i32 0)
  %r = call i64 @llvm.smax(i64 %d, i64 0)
  ret i32 %q
}

define void @memory(ptr %p, ...) {
  %a = alloca i32, i64 2, align 16, addrspace(5)
  %b = getelementptr nusw i8, ptr %p, <2 x i64> <i64 0, i64 1>
  %c = cmpxchg weak volatile ptr %p, i32 0, i32 1 syncscope("agent") seq_cst monotonic, align 4
  %d = atomicrmw fadd ptr %p, float 1.0 monotonic
  store atomic i32 0, ptr %p release, align 4
  fence acquire
  %e = va_arg ptr %p, double
  %f = ptrtoaddr ptr %p to i64
  call void @llvm.assume(i1 true) [ "align"(ptr %p, i64 8), "nonnull"(ptr %p) ]
  musttail call void (ptr, ...) @memory(ptr %p, ...)
  ret void
}

define void @control(i8 %x, ptr %to) personality ptr @__CxxFrameHandler3 {
  switch i8 %x, label %7 [ i8 1, label %asm  i8 2, label %7 ]
7:
  %same = phi i8 [ 0, %0 ], [ 0, %0 ], [ %same, %7 ]
  indirectbr ptr %to, [label %7]
asm:
  callbr void asm sideeffect "", "!i"() to label %try [label %end]
try:
  invoke void %to() to label %end unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %catch] unwind label %clean
catch:
  %pad = catchpad within %switch [ptr null, i32 64, ptr null]
  notail call void %to() [ "funclet"(token %pad) ]
  catchret from %pad to label %end
clean:
  %cleanup = cleanuppad within none []
  cleanupret from %cleanup unwind to caller
end:
  unreachable
}

attributes #1 = { nounwind memory(argmem: read) "key"="value" "flag" }
!named\20list = !{!0, !4000000000}
!0 = distinct !{!0, null, !"text", ptr @wide}
!4000000000 = !{}
