; ModuleID = 'reuse.c'
source_filename = "reuse.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.account = type { i32, i32 }

; Function Attrs: noinline nounwind optnone uwtable
define dso_local i32 @main() #0 !dbg !9 {
entry:
  %retval = alloca i32, align 4
  %alice = alloca ptr, align 8
  %.compoundliteral = alloca %struct.account, align 4
  %bob = alloca ptr, align 8
  %.compoundliteral2 = alloca %struct.account, align 4
  store i32 0, ptr %retval, align 4
  call void @llvm.lifetime.start.p0(ptr %alice) #5, !dbg !14
    #dbg_declare(ptr %alice, !15, !DIExpression(), !21)
  %call = call noalias ptr @malloc(i64 noundef 8) #6, !dbg !22
  store ptr %call, ptr %alice, align 8, !dbg !21
  %0 = load ptr, ptr %alice, align 8, !dbg !23
  %id = getelementptr inbounds nuw %struct.account, ptr %.compoundliteral, i32 0, i32 0, !dbg !24
  store i32 1, ptr %id, align 4, !dbg !24
  %balance = getelementptr inbounds nuw %struct.account, ptr %.compoundliteral, i32 0, i32 1, !dbg !24
  store i32 50, ptr %balance, align 4, !dbg !24
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %0, ptr align 4 %.compoundliteral, i64 8, i1 false), !dbg !25
  %1 = load ptr, ptr %alice, align 8, !dbg !26
  call void @free(ptr noundef %1) #5, !dbg !27
  call void @llvm.lifetime.start.p0(ptr %bob) #5, !dbg !28
    #dbg_declare(ptr %bob, !29, !DIExpression(), !30)
  %call1 = call noalias ptr @malloc(i64 noundef 8) #6, !dbg !31
  store ptr %call1, ptr %bob, align 8, !dbg !30
  %2 = load ptr, ptr %bob, align 8, !dbg !32
  %id3 = getelementptr inbounds nuw %struct.account, ptr %.compoundliteral2, i32 0, i32 0, !dbg !33
  store i32 2, ptr %id3, align 4, !dbg !33
  %balance4 = getelementptr inbounds nuw %struct.account, ptr %.compoundliteral2, i32 0, i32 1, !dbg !33
  store i32 900, ptr %balance4, align 4, !dbg !33
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %2, ptr align 4 %.compoundliteral2, i64 8, i1 false), !dbg !34
  %3 = load ptr, ptr %alice, align 8, !dbg !35
  %balance5 = getelementptr inbounds nuw %struct.account, ptr %3, i32 0, i32 1, !dbg !36
  store i32 0, ptr %balance5, align 4, !dbg !37
  %4 = load ptr, ptr %bob, align 8, !dbg !38
  call void @free(ptr noundef %4) #5, !dbg !39
  call void @llvm.lifetime.end.p0(ptr %bob) #5, !dbg !40
  call void @llvm.lifetime.end.p0(ptr %alice) #5, !dbg !40
  ret i32 0, !dbg !41
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: nounwind allocsize(0)
declare noalias ptr @malloc(i64 noundef) #2

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #3

; Function Attrs: nounwind
declare void @free(ptr noundef) #4

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

attributes #0 = { noinline nounwind optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { nounwind allocsize(0) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #4 = { nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { nounwind }
attributes #6 = { nounwind allocsize(0) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7, !8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "reuse.c", directory: ".", checksumkind: CSK_MD5, checksum: "cd881ca18603f06993564946756c9957")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = !{i32 7, !"frame-pointer", i32 2}
!9 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 5, type: !10, scopeLine: 5, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{}
!14 = !DILocation(line: 6, column: 5, scope: !9)
!15 = !DILocalVariable(name: "alice", scope: !9, file: !1, line: 6, type: !16)
!16 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !17, size: 64)
!17 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "account", file: !1, line: 3, size: 64, elements: !18)
!18 = !{!19, !20}
!19 = !DIDerivedType(tag: DW_TAG_member, name: "id", scope: !17, file: !1, line: 3, baseType: !12, size: 32)
!20 = !DIDerivedType(tag: DW_TAG_member, name: "balance", scope: !17, file: !1, line: 3, baseType: !12, size: 32, offset: 32)
!21 = !DILocation(line: 6, column: 21, scope: !9)
!22 = !DILocation(line: 6, column: 29, scope: !9)
!23 = !DILocation(line: 7, column: 6, scope: !9)
!24 = !DILocation(line: 7, column: 30, scope: !9)
!25 = !DILocation(line: 7, column: 14, scope: !9)
!26 = !DILocation(line: 8, column: 10, scope: !9)
!27 = !DILocation(line: 8, column: 5, scope: !9)
!28 = !DILocation(line: 10, column: 5, scope: !9)
!29 = !DILocalVariable(name: "bob", scope: !9, file: !1, line: 10, type: !16)
!30 = !DILocation(line: 10, column: 21, scope: !9)
!31 = !DILocation(line: 10, column: 27, scope: !9)
!32 = !DILocation(line: 11, column: 6, scope: !9)
!33 = !DILocation(line: 11, column: 28, scope: !9)
!34 = !DILocation(line: 11, column: 12, scope: !9)
!35 = !DILocation(line: 13, column: 5, scope: !9)
!36 = !DILocation(line: 13, column: 12, scope: !9)
!37 = !DILocation(line: 13, column: 20, scope: !9)
!38 = !DILocation(line: 14, column: 10, scope: !9)
!39 = !DILocation(line: 14, column: 5, scope: !9)
!40 = !DILocation(line: 16, column: 1, scope: !9)
!41 = !DILocation(line: 15, column: 5, scope: !9)
