; ModuleID = 'dangling.c'
source_filename = "dangling.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@.str = private unnamed_addr constant [4 x i8] c"%d\0A\00", align 1, !dbg !0

; Function Attrs: noinline nounwind optnone uwtable
define dso_local ptr @square(i32 noundef %n) #0 !dbg !16 {
entry:
  %n.addr = alloca i32, align 4
  %result = alloca i32, align 4
  %address = alloca ptr, align 8
  store i32 %n, ptr %n.addr, align 4
    #dbg_declare(ptr %n.addr, !22, !DIExpression(), !23)
  call void @llvm.lifetime.start.p0(ptr %result) #3, !dbg !24
    #dbg_declare(ptr %result, !25, !DIExpression(), !26)
  %0 = load i32, ptr %n.addr, align 4, !dbg !27
  %1 = load i32, ptr %n.addr, align 4, !dbg !28
  %mul = mul nsw i32 %0, %1, !dbg !29
  store i32 %mul, ptr %result, align 4, !dbg !26
  call void @llvm.lifetime.start.p0(ptr %address) #3, !dbg !30
    #dbg_declare(ptr %address, !31, !DIExpression(), !32)
  store ptr %result, ptr %address, align 8, !dbg !32
  %2 = load ptr, ptr %address, align 8, !dbg !33
  call void @llvm.lifetime.end.p0(ptr %address) #3, !dbg !34
  call void @llvm.lifetime.end.p0(ptr %result) #3, !dbg !34
  ret ptr %2, !dbg !35
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: noinline nounwind optnone uwtable
define dso_local i32 @main() #0 !dbg !36 {
entry:
  %retval = alloca i32, align 4
  %answer = alloca ptr, align 8
  store i32 0, ptr %retval, align 4
  call void @llvm.lifetime.start.p0(ptr %answer) #3, !dbg !39
    #dbg_declare(ptr %answer, !40, !DIExpression(), !41)
  %call = call ptr @square(i32 noundef 7), !dbg !42
  store ptr %call, ptr %answer, align 8, !dbg !41
  %0 = load ptr, ptr %answer, align 8, !dbg !43
  %1 = load i32, ptr %0, align 4, !dbg !44
  %call1 = call i32 (ptr, ...) @printf(ptr noundef @.str, i32 noundef %1), !dbg !45
  call void @llvm.lifetime.end.p0(ptr %answer) #3, !dbg !46
  ret i32 0, !dbg !47
}

declare i32 @printf(ptr noundef, ...) #2

attributes #0 = { noinline nounwind optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nounwind }

!llvm.dbg.cu = !{!7}
!llvm.module.flags = !{!9, !10, !11, !12, !13, !14, !15}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(scope: null, file: !2, line: 11, type: !3, isLocal: true, isDefinition: true)
!2 = !DIFile(filename: "dangling.c", directory: ".", checksumkind: CSK_MD5, checksum: "a86a2970e9f13cefeed54894ea07963d")
!3 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 32, elements: !5)
!4 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!5 = !{!6}
!6 = !DISubrange(count: 4)
!7 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, globals: !8, splitDebugInlining: false, nameTableKind: None)
!8 = !{!0}
!9 = !{i32 7, !"Dwarf Version", i32 5}
!10 = !{i32 2, !"Debug Info Version", i32 3}
!11 = !{i32 1, !"wchar_size", i32 4}
!12 = !{i32 8, !"PIC Level", i32 2}
!13 = !{i32 7, !"PIE Level", i32 2}
!14 = !{i32 7, !"uwtable", i32 2}
!15 = !{i32 7, !"frame-pointer", i32 2}
!16 = distinct !DISubprogram(name: "square", scope: !2, file: !2, line: 3, type: !17, scopeLine: 3, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !7, retainedNodes: !21)
!17 = !DISubroutineType(types: !18)
!18 = !{!19, !20}
!19 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !20, size: 64)
!20 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!21 = !{}
!22 = !DILocalVariable(name: "n", arg: 1, scope: !16, file: !2, line: 3, type: !20)
!23 = !DILocation(line: 3, column: 17, scope: !16)
!24 = !DILocation(line: 4, column: 5, scope: !16)
!25 = !DILocalVariable(name: "result", scope: !16, file: !2, line: 4, type: !20)
!26 = !DILocation(line: 4, column: 9, scope: !16)
!27 = !DILocation(line: 4, column: 18, scope: !16)
!28 = !DILocation(line: 4, column: 22, scope: !16)
!29 = !DILocation(line: 4, column: 20, scope: !16)
!30 = !DILocation(line: 5, column: 5, scope: !16)
!31 = !DILocalVariable(name: "address", scope: !16, file: !2, line: 5, type: !19)
!32 = !DILocation(line: 5, column: 10, scope: !16)
!33 = !DILocation(line: 6, column: 12, scope: !16)
!34 = !DILocation(line: 7, column: 1, scope: !16)
!35 = !DILocation(line: 6, column: 5, scope: !16)
!36 = distinct !DISubprogram(name: "main", scope: !2, file: !2, line: 9, type: !37, scopeLine: 9, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !7, retainedNodes: !21)
!37 = !DISubroutineType(types: !38)
!38 = !{!20}
!39 = !DILocation(line: 10, column: 5, scope: !36)
!40 = !DILocalVariable(name: "answer", scope: !36, file: !2, line: 10, type: !19)
!41 = !DILocation(line: 10, column: 10, scope: !36)
!42 = !DILocation(line: 10, column: 19, scope: !36)
!43 = !DILocation(line: 11, column: 21, scope: !36)
!44 = !DILocation(line: 11, column: 20, scope: !36)
!45 = !DILocation(line: 11, column: 5, scope: !36)
!46 = !DILocation(line: 13, column: 1, scope: !36)
!47 = !DILocation(line: 12, column: 5, scope: !36)
