; ModuleID = 'fragmentation.c'
source_filename = "fragmentation.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

; Function Attrs: noinline nounwind optnone uwtable
define dso_local i32 @main() #0 !dbg !9 {
entry:
  %retval = alloca i32, align 4
  %a = alloca ptr, align 8
  %b = alloca ptr, align 8
  %c = alloca ptr, align 8
  %d = alloca ptr, align 8
  %large = alloca ptr, align 8
  %small = alloca ptr, align 8
  store i32 0, ptr %retval, align 4
  call void @llvm.lifetime.start.p0(ptr %a) #4, !dbg !14
    #dbg_declare(ptr %a, !15, !DIExpression(), !17)
  %call = call noalias ptr @malloc(i64 noundef 32) #5, !dbg !18
  store ptr %call, ptr %a, align 8, !dbg !17
  call void @llvm.lifetime.start.p0(ptr %b) #4, !dbg !19
    #dbg_declare(ptr %b, !20, !DIExpression(), !21)
  %call1 = call noalias ptr @malloc(i64 noundef 32) #5, !dbg !22
  store ptr %call1, ptr %b, align 8, !dbg !21
  call void @llvm.lifetime.start.p0(ptr %c) #4, !dbg !23
    #dbg_declare(ptr %c, !24, !DIExpression(), !25)
  %call2 = call noalias ptr @malloc(i64 noundef 32) #5, !dbg !26
  store ptr %call2, ptr %c, align 8, !dbg !25
  call void @llvm.lifetime.start.p0(ptr %d) #4, !dbg !27
    #dbg_declare(ptr %d, !28, !DIExpression(), !29)
  %call3 = call noalias ptr @malloc(i64 noundef 32) #5, !dbg !30
  store ptr %call3, ptr %d, align 8, !dbg !29
  %0 = load ptr, ptr %a, align 8, !dbg !31
  call void @free(ptr noundef %0) #4, !dbg !32
  %1 = load ptr, ptr %c, align 8, !dbg !33
  call void @free(ptr noundef %1) #4, !dbg !34
  call void @llvm.lifetime.start.p0(ptr %large) #4, !dbg !35
    #dbg_declare(ptr %large, !36, !DIExpression(), !37)
  %call4 = call noalias ptr @malloc(i64 noundef 64) #5, !dbg !38
  store ptr %call4, ptr %large, align 8, !dbg !37
  call void @llvm.lifetime.start.p0(ptr %small) #4, !dbg !39
    #dbg_declare(ptr %small, !40, !DIExpression(), !41)
  %call5 = call noalias ptr @malloc(i64 noundef 32) #5, !dbg !42
  store ptr %call5, ptr %small, align 8, !dbg !41
  %2 = load ptr, ptr %b, align 8, !dbg !43
  call void @free(ptr noundef %2) #4, !dbg !44
  %3 = load ptr, ptr %d, align 8, !dbg !45
  call void @free(ptr noundef %3) #4, !dbg !46
  %4 = load ptr, ptr %large, align 8, !dbg !47
  call void @free(ptr noundef %4) #4, !dbg !48
  %5 = load ptr, ptr %small, align 8, !dbg !49
  call void @free(ptr noundef %5) #4, !dbg !50
  call void @llvm.lifetime.end.p0(ptr %small) #4, !dbg !51
  call void @llvm.lifetime.end.p0(ptr %large) #4, !dbg !51
  call void @llvm.lifetime.end.p0(ptr %d) #4, !dbg !51
  call void @llvm.lifetime.end.p0(ptr %c) #4, !dbg !51
  call void @llvm.lifetime.end.p0(ptr %b) #4, !dbg !51
  call void @llvm.lifetime.end.p0(ptr %a) #4, !dbg !51
  ret i32 0, !dbg !52
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: nounwind allocsize(0)
declare noalias ptr @malloc(i64 noundef) #2

; Function Attrs: nounwind
declare void @free(ptr noundef) #3

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

attributes #0 = { noinline nounwind optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { nounwind allocsize(0) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nounwind }
attributes #5 = { nounwind allocsize(0) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7, !8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "fragmentation.c", directory: ".", checksumkind: CSK_MD5, checksum: "f77035a274246aa8fb128948101254e8")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = !{i32 7, !"frame-pointer", i32 2}
!9 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 3, type: !10, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !13)
!10 = !DISubroutineType(types: !11)
!11 = !{!12}
!12 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!13 = !{}
!14 = !DILocation(line: 4, column: 5, scope: !9)
!15 = !DILocalVariable(name: "a", scope: !9, file: !1, line: 4, type: !16)
!16 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64)
!17 = !DILocation(line: 4, column: 11, scope: !9)
!18 = !DILocation(line: 4, column: 15, scope: !9)
!19 = !DILocation(line: 5, column: 5, scope: !9)
!20 = !DILocalVariable(name: "b", scope: !9, file: !1, line: 5, type: !16)
!21 = !DILocation(line: 5, column: 11, scope: !9)
!22 = !DILocation(line: 5, column: 15, scope: !9)
!23 = !DILocation(line: 6, column: 5, scope: !9)
!24 = !DILocalVariable(name: "c", scope: !9, file: !1, line: 6, type: !16)
!25 = !DILocation(line: 6, column: 11, scope: !9)
!26 = !DILocation(line: 6, column: 15, scope: !9)
!27 = !DILocation(line: 7, column: 5, scope: !9)
!28 = !DILocalVariable(name: "d", scope: !9, file: !1, line: 7, type: !16)
!29 = !DILocation(line: 7, column: 11, scope: !9)
!30 = !DILocation(line: 7, column: 15, scope: !9)
!31 = !DILocation(line: 9, column: 10, scope: !9)
!32 = !DILocation(line: 9, column: 5, scope: !9)
!33 = !DILocation(line: 10, column: 10, scope: !9)
!34 = !DILocation(line: 10, column: 5, scope: !9)
!35 = !DILocation(line: 11, column: 5, scope: !9)
!36 = !DILocalVariable(name: "large", scope: !9, file: !1, line: 11, type: !16)
!37 = !DILocation(line: 11, column: 11, scope: !9)
!38 = !DILocation(line: 11, column: 19, scope: !9)
!39 = !DILocation(line: 12, column: 5, scope: !9)
!40 = !DILocalVariable(name: "small", scope: !9, file: !1, line: 12, type: !16)
!41 = !DILocation(line: 12, column: 11, scope: !9)
!42 = !DILocation(line: 12, column: 19, scope: !9)
!43 = !DILocation(line: 14, column: 10, scope: !9)
!44 = !DILocation(line: 14, column: 5, scope: !9)
!45 = !DILocation(line: 15, column: 10, scope: !9)
!46 = !DILocation(line: 15, column: 5, scope: !9)
!47 = !DILocation(line: 16, column: 10, scope: !9)
!48 = !DILocation(line: 16, column: 5, scope: !9)
!49 = !DILocation(line: 17, column: 10, scope: !9)
!50 = !DILocation(line: 17, column: 5, scope: !9)
!51 = !DILocation(line: 19, column: 1, scope: !9)
!52 = !DILocation(line: 18, column: 5, scope: !9)
