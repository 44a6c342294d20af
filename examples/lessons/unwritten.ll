; ModuleID = 'unwritten.c'
source_filename = "unwritten.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@.str = private unnamed_addr constant [7 x i8] c"passed\00", align 1, !dbg !0

; Function Attrs: noinline nounwind optnone uwtable
define dso_local i32 @main() #0 !dbg !16 {
entry:
  %retval = alloca i32, align 4
  %marks = alloca ptr, align 8
  %total = alloca i32, align 4
  store i32 0, ptr %retval, align 4
  call void @llvm.lifetime.start.p0(ptr %marks) #5, !dbg !21
    #dbg_declare(ptr %marks, !22, !DIExpression(), !24)
  %call = call noalias ptr @malloc(i64 noundef 12) #6, !dbg !25
  store ptr %call, ptr %marks, align 8, !dbg !24
  %0 = load ptr, ptr %marks, align 8, !dbg !26
  %arrayidx = getelementptr inbounds i32, ptr %0, i64 0, !dbg !26
  store i32 70, ptr %arrayidx, align 4, !dbg !27
  %1 = load ptr, ptr %marks, align 8, !dbg !28
  %arrayidx1 = getelementptr inbounds i32, ptr %1, i64 1, !dbg !28
  store i32 40, ptr %arrayidx1, align 4, !dbg !29
  call void @llvm.lifetime.start.p0(ptr %total) #5, !dbg !30
    #dbg_declare(ptr %total, !31, !DIExpression(), !32)
  %2 = load ptr, ptr %marks, align 8, !dbg !33
  %arrayidx2 = getelementptr inbounds i32, ptr %2, i64 0, !dbg !33
  %3 = load i32, ptr %arrayidx2, align 4, !dbg !33
  %4 = load ptr, ptr %marks, align 8, !dbg !34
  %arrayidx3 = getelementptr inbounds i32, ptr %4, i64 1, !dbg !34
  %5 = load i32, ptr %arrayidx3, align 4, !dbg !34
  %add = add nsw i32 %3, %5, !dbg !35
  store i32 %add, ptr %total, align 4, !dbg !36
  %6 = load ptr, ptr %marks, align 8, !dbg !37
  %arrayidx4 = getelementptr inbounds i32, ptr %6, i64 2, !dbg !37
  %7 = load i32, ptr %arrayidx4, align 4, !dbg !37
  %8 = load i32, ptr %total, align 4, !dbg !38
  %add5 = add nsw i32 %8, %7, !dbg !38
  store i32 %add5, ptr %total, align 4, !dbg !38
  %9 = load i32, ptr %total, align 4, !dbg !39
  %cmp = icmp sge i32 %9, 150, !dbg !41
  br i1 %cmp, label %if.then, label %if.end, !dbg !41

if.then:                                          ; preds = %entry
  %call6 = call i32 @puts(ptr noundef @.str), !dbg !42
  br label %if.end, !dbg !42

if.end:                                           ; preds = %if.then, %entry
  %10 = load ptr, ptr %marks, align 8, !dbg !43
  call void @free(ptr noundef %10) #5, !dbg !44
  call void @llvm.lifetime.end.p0(ptr %total) #5, !dbg !45
  call void @llvm.lifetime.end.p0(ptr %marks) #5, !dbg !45
  ret i32 0, !dbg !46
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: nounwind allocsize(0)
declare noalias ptr @malloc(i64 noundef) #2

declare i32 @puts(ptr noundef) #3

; Function Attrs: nounwind
declare void @free(ptr noundef) #4

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

attributes #0 = { noinline nounwind optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { nounwind allocsize(0) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { nounwind }
attributes #6 = { nounwind allocsize(0) }

!llvm.dbg.cu = !{!7}
!llvm.module.flags = !{!9, !10, !11, !12, !13, !14, !15}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(scope: null, file: !2, line: 13, type: !3, isLocal: true, isDefinition: true)
!2 = !DIFile(filename: "unwritten.c", directory: ".", checksumkind: CSK_MD5, checksum: "a2361ddb78203339073131a50314e36c")
!3 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 56, elements: !5)
!4 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!5 = !{!6}
!6 = !DISubrange(count: 7)
!7 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, globals: !8, splitDebugInlining: false, nameTableKind: None)
!8 = !{!0}
!9 = !{i32 7, !"Dwarf Version", i32 5}
!10 = !{i32 2, !"Debug Info Version", i32 3}
!11 = !{i32 1, !"wchar_size", i32 4}
!12 = !{i32 8, !"PIC Level", i32 2}
!13 = !{i32 7, !"PIE Level", i32 2}
!14 = !{i32 7, !"uwtable", i32 2}
!15 = !{i32 7, !"frame-pointer", i32 2}
!16 = distinct !DISubprogram(name: "main", scope: !2, file: !2, line: 4, type: !17, scopeLine: 4, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !7, retainedNodes: !20)
!17 = !DISubroutineType(types: !18)
!18 = !{!19}
!19 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!20 = !{}
!21 = !DILocation(line: 5, column: 5, scope: !16)
!22 = !DILocalVariable(name: "marks", scope: !16, file: !2, line: 5, type: !23)
!23 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !19, size: 64)
!24 = !DILocation(line: 5, column: 10, scope: !16)
!25 = !DILocation(line: 5, column: 18, scope: !16)
!26 = !DILocation(line: 6, column: 5, scope: !16)
!27 = !DILocation(line: 6, column: 14, scope: !16)
!28 = !DILocation(line: 7, column: 5, scope: !16)
!29 = !DILocation(line: 7, column: 14, scope: !16)
!30 = !DILocation(line: 9, column: 5, scope: !16)
!31 = !DILocalVariable(name: "total", scope: !16, file: !2, line: 9, type: !19)
!32 = !DILocation(line: 9, column: 9, scope: !16)
!33 = !DILocation(line: 10, column: 13, scope: !16)
!34 = !DILocation(line: 10, column: 24, scope: !16)
!35 = !DILocation(line: 10, column: 22, scope: !16)
!36 = !DILocation(line: 10, column: 11, scope: !16)
!37 = !DILocation(line: 11, column: 14, scope: !16)
!38 = !DILocation(line: 11, column: 11, scope: !16)
!39 = !DILocation(line: 12, column: 9, scope: !40)
!40 = distinct !DILexicalBlock(scope: !16, file: !2, line: 12, column: 9)
!41 = !DILocation(line: 12, column: 15, scope: !40)
!42 = !DILocation(line: 13, column: 9, scope: !40)
!43 = !DILocation(line: 14, column: 10, scope: !16)
!44 = !DILocation(line: 14, column: 5, scope: !16)
!45 = !DILocation(line: 16, column: 1, scope: !16)
!46 = !DILocation(line: 15, column: 5, scope: !16)
