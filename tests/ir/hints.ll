; Hints pass their operand on, answer as a plain machine would, or do nothing.
@note = private constant [5 x i8] c"note\00"
@mine = thread_local global i64 7

define void @pass_on(ptr %cell) {
  %likely = call i64 @llvm.expect.i64(i64 1, i64 9)
  call void @show(i64 %likely)
  %weighed = call i64 @llvm.expect.with.probability.i64(i64 2, i64 9, double 0.5)
  call void @show(i64 %weighed)
  %noted = call i64 @llvm.annotation.i64.p0(i64 3, ptr @note, ptr @note, i32 1)
  call void @show(i64 %noted)
  %fenced = call <2 x double> @llvm.arithmetic.fence.v2f64(<2 x double> <double 9.0, double 4.0>)
  %lane = extractelement <2 x double> %fenced, i32 1
  %whole = fptosi double %lane to i64
  call void @show(i64 %whole)

  store i64 5, ptr %cell
  %a = call ptr @llvm.ptr.annotation.p0.p0(ptr %cell, ptr @note, ptr @note, i32 1, ptr null)
  %b = call ptr @llvm.launder.invariant.group.p0(ptr %a)
  %c = call ptr @llvm.strip.invariant.group.p0(ptr %b)
  %held = load i64, ptr %c
  call void @show(i64 %held)
  %own = call ptr @llvm.threadlocal.address.p0(ptr @mine)
  %initial = load i64, ptr %own
  call void @show(i64 %initial)
  ret void
}

define void @do_nothing(ptr %cell) {
  store i64 8, ptr %cell
  %frozen = call ptr @llvm.invariant.start.p0(i64 8, ptr %cell)
  call void @llvm.assume(i1 true) [ "nonnull"(ptr %cell) ]
  call void @llvm.donothing()
  call void @llvm.sideeffect()
  call void @llvm.prefetch.p0(ptr null, i32 1, i32 3, i32 1) ; is no access, so any address will do
  call void @llvm.experimental.noalias.scope.decl(metadata !0)
  call void (...) @llvm.fake.use(ptr %cell)
  call void @llvm.var.annotation.p0.p0(ptr %cell, ptr @note, ptr @note, i32 1, ptr null)
  call void @llvm.clear_cache(ptr %cell, ptr %cell)
  call void @llvm.pseudoprobe(i64 1, i64 1, i32 0, i64 -1)
  call void (i64, i32, ...) @llvm.experimental.stackmap(i64 1, i32 0, ptr %cell)
  call void @llvm.eh.unwind.init()
  call void @llvm.x86.sse2.pause()
  call void @llvm.x86.sse2.mfence()
  call void @llvm.invariant.end.p0(ptr %frozen, i64 8, ptr %cell)
  %kept = load i64, ptr %cell
  call void @show(i64 %kept)
  ret void
}

define void @answer() {
  %widenable = call i1 @llvm.experimental.widenable.condition()
  %checked = call i1 @llvm.allow.runtime.check(metadata !"bounds")
  %sanitized = call i1 @llvm.allow.ubsan.check(i8 0)
  %both = and i1 %widenable, %checked
  %all = and i1 %both, %sanitized
  %truth = zext i1 %all to i64
  call void @show(i64 %truth)
  %offset = call i64 @llvm.get.dynamic.area.offset.i64()
  call void @show(i64 %offset)
  ret void
}

define i32 @main() {
  %cell = alloca i64
  call void @pass_on(ptr %cell)
  call void @do_nothing(ptr %cell)
  call void @answer()
  ret i32 0
}

@format = private constant [5 x i8] c"%ld\0A\00"
declare i32 @printf(ptr, ...)

define void @show(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}

!0 = !{!1}
!1 = distinct !{!1, !2}
!2 = distinct !{!2}
