; ModuleID = 'roots.c'
source_filename = "roots.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.node = type { ptr }

; Function Attrs: noinline nounwind optnone uwtable
define dso_local void @work() #0 !dbg !9 {
entry:
  %scratch = alloca ptr, align 8
  call void @llvm.lifetime.start.p0(ptr %scratch) #3, !dbg !13
    #dbg_declare(ptr %scratch, !14, !DIExpression(), !19)
  %call = call ptr @GC_malloc(i64 noundef 8), !dbg !20
  store ptr %call, ptr %scratch, align 8, !dbg !19
  call void @GC_gcollect(), !dbg !21
  call void @llvm.lifetime.end.p0(ptr %scratch) #3, !dbg !22
  ret void, !dbg !22
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

declare ptr @GC_malloc(i64 noundef) #2

declare void @GC_gcollect() #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: noinline nounwind optnone uwtable
define dso_local i32 @main() #0 !dbg !23 {
entry:
  %retval = alloca i32, align 4
  %list = alloca ptr, align 8
  store i32 0, ptr %retval, align 4
  call void @llvm.lifetime.start.p0(ptr %list) #3, !dbg !27
    #dbg_declare(ptr %list, !28, !DIExpression(), !29)
  %call = call ptr @GC_malloc(i64 noundef 8), !dbg !30
  store ptr %call, ptr %list, align 8, !dbg !29
  %call1 = call ptr @GC_malloc(i64 noundef 8), !dbg !31
  %0 = load ptr, ptr %list, align 8, !dbg !32
  %next = getelementptr inbounds nuw %struct.node, ptr %0, i32 0, i32 0, !dbg !33
  store ptr %call1, ptr %next, align 8, !dbg !34
  call void @work(), !dbg !35
  call void @GC_gcollect(), !dbg !36
  store ptr null, ptr %list, align 8, !dbg !37
  call void @GC_gcollect(), !dbg !38
  call void @llvm.lifetime.end.p0(ptr %list) #3, !dbg !39
  ret i32 0, !dbg !40
}

attributes #0 = { noinline nounwind optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7, !8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "roots.c", directory: ".", checksumkind: CSK_MD5, checksum: "c8b86104626e568218154284b981333a")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = !{i32 7, !"frame-pointer", i32 2}
!9 = distinct !DISubprogram(name: "work", scope: !1, file: !1, line: 8, type: !10, scopeLine: 8, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !12)
!10 = !DISubroutineType(types: !11)
!11 = !{null}
!12 = !{}
!13 = !DILocation(line: 9, column: 5, scope: !9)
!14 = !DILocalVariable(name: "scratch", scope: !9, file: !1, line: 9, type: !15)
!15 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !16, size: 64)
!16 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "node", file: !1, line: 6, size: 64, elements: !17)
!17 = !{!18}
!18 = !DIDerivedType(tag: DW_TAG_member, name: "next", scope: !16, file: !1, line: 6, baseType: !15, size: 64)
!19 = !DILocation(line: 9, column: 18, scope: !9)
!20 = !DILocation(line: 9, column: 28, scope: !9)
!21 = !DILocation(line: 10, column: 5, scope: !9)
!22 = !DILocation(line: 11, column: 1, scope: !9)
!23 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 13, type: !24, scopeLine: 13, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !12)
!24 = !DISubroutineType(types: !25)
!25 = !{!26}
!26 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!27 = !DILocation(line: 14, column: 5, scope: !23)
!28 = !DILocalVariable(name: "list", scope: !23, file: !1, line: 14, type: !15)
!29 = !DILocation(line: 14, column: 18, scope: !23)
!30 = !DILocation(line: 14, column: 25, scope: !23)
!31 = !DILocation(line: 15, column: 18, scope: !23)
!32 = !DILocation(line: 15, column: 5, scope: !23)
!33 = !DILocation(line: 15, column: 11, scope: !23)
!34 = !DILocation(line: 15, column: 16, scope: !23)
!35 = !DILocation(line: 16, column: 5, scope: !23)
!36 = !DILocation(line: 17, column: 5, scope: !23)
!37 = !DILocation(line: 18, column: 10, scope: !23)
!38 = !DILocation(line: 19, column: 5, scope: !23)
!39 = !DILocation(line: 21, column: 1, scope: !23)
!40 = !DILocation(line: 20, column: 5, scope: !23)
