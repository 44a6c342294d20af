; LLVM 3.0 to 3.6: the landingpad names the personality, cmpxchg gives one value, metadata has a type.
$group = comdat noduplicates
@flag = linkonce_odr thread_local(initialexec) global i32 0, comdat $group
@group = linkonce_odr global i32 0, comdat $group
@imported = dllimport global i32

declare i32 @__gxx_personality_v0(...)
declare void @llvm.memset.p0i8.i64(i8*, i8, i64, i32, i1)
declare void @llvm.lifetime.start(i64, i8*)
declare void (i32)* @signal(i32, void (i32)*)

define i32 @swap(i32* %p, <2 x i32*> %pair) uwtable {
"2":
  %slot = alloca i8
  call void @llvm.lifetime.start(i64 1, i8* %slot)
  call void @llvm.memset.p0i8.i64(i8* %slot, i8 0, i64 1, i32 1, i1 false)
  %0 = cmpxchg i32* %p, i32 0, i32 1 acq_rel
  %1 = load atomic volatile i32* %p singlethread acquire, align 4, !tbaa !0
  %2 = call void (i32)* (i32, void (i32)*)* @signal(i32 2, void (i32)* null)
  %both = getelementptr <2 x i32*> %pair, <2 x i32> <i32 0, i32 1>
  %far = bitcast i32* %p to i32 addrspace(1)*
  invoke void (i32)* %2(i32 %0)
          to label %"3" unwind label %3

; <label>:3
  %4 = landingpad { i8*, i32 } personality i8* bitcast (i32 (...)* @__gxx_personality_v0 to i8*)
          cleanup
          catch i8* null
          filter [0 x i8*] zeroinitializer
  resume { i8*, i32 } %4

"3":
  ret i32 %1
}

!0 = metadata !{metadata !"int", metadata !1}
!1 = metadata !{metadata !"root"}
