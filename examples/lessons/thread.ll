; ModuleID = 'thread.c'
source_filename = "thread.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@.str = private unnamed_addr constant [9 x i8] c"task %d\0A\00", align 1, !dbg !0
@.str.1 = private unnamed_addr constant [8 x i8] c"started\00", align 1, !dbg !7

; Function Attrs: noinline nounwind optnone uwtable
define dso_local ptr @work(ptr noundef %argument) #0 !dbg !23 {
entry:
  %argument.addr = alloca ptr, align 8
  %task = alloca ptr, align 8
  store ptr %argument, ptr %argument.addr, align 8
    #dbg_declare(ptr %argument.addr, !27, !DIExpression(), !28)
  call void @llvm.lifetime.start.p0(ptr %task) #4, !dbg !29
    #dbg_declare(ptr %task, !30, !DIExpression(), !33)
  %0 = load ptr, ptr %argument.addr, align 8, !dbg !34
  store ptr %0, ptr %task, align 8, !dbg !33
  %call = call i32 @sleep(i32 noundef 2), !dbg !35
  %1 = load ptr, ptr %task, align 8, !dbg !36
  %2 = load i32, ptr %1, align 4, !dbg !37
  %call1 = call i32 (ptr, ...) @printf(ptr noundef @.str, i32 noundef %2), !dbg !38
  call void @llvm.lifetime.end.p0(ptr %task) #4, !dbg !39
  ret ptr null, !dbg !40
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

declare i32 @sleep(i32 noundef) #2

declare i32 @printf(ptr noundef, ...) #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: noinline nounwind optnone uwtable
define dso_local void @start(ptr noundef %worker) #0 !dbg !41 {
entry:
  %worker.addr = alloca ptr, align 8
  %number = alloca i32, align 4
  store ptr %worker, ptr %worker.addr, align 8
    #dbg_declare(ptr %worker.addr, !48, !DIExpression(), !49)
  call void @llvm.lifetime.start.p0(ptr %number) #4, !dbg !50
    #dbg_declare(ptr %number, !51, !DIExpression(), !52)
  store i32 42, ptr %number, align 4, !dbg !52
  %0 = load ptr, ptr %worker.addr, align 8, !dbg !53
  %call = call i32 @pthread_create(ptr noundef %0, ptr noundef null, ptr noundef @work, ptr noundef %number) #4, !dbg !54
  %call1 = call i32 @sleep(i32 noundef 1), !dbg !55
  %call2 = call i32 @puts(ptr noundef @.str.1), !dbg !56
  call void @llvm.lifetime.end.p0(ptr %number) #4, !dbg !57
  ret void, !dbg !57
}

; Function Attrs: nounwind
declare i32 @pthread_create(ptr noundef, ptr noundef, ptr noundef, ptr noundef) #3

declare i32 @puts(ptr noundef) #2

; Function Attrs: noinline nounwind optnone uwtable
define dso_local i32 @main() #0 !dbg !58 {
entry:
  %retval = alloca i32, align 4
  %worker = alloca i64, align 8
  store i32 0, ptr %retval, align 4
  call void @llvm.lifetime.start.p0(ptr %worker) #4, !dbg !61
    #dbg_declare(ptr %worker, !62, !DIExpression(), !63)
  call void @start(ptr noundef %worker), !dbg !64
  %0 = load i64, ptr %worker, align 8, !dbg !65
  %call = call i32 @pthread_join(i64 noundef %0, ptr noundef null), !dbg !66
  call void @llvm.lifetime.end.p0(ptr %worker) #4, !dbg !67
  ret i32 0, !dbg !68
}

declare i32 @pthread_join(i64 noundef, ptr noundef) #2

attributes #0 = { noinline nounwind optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nounwind }

!llvm.dbg.cu = !{!12}
!llvm.module.flags = !{!16, !17, !18, !19, !20, !21, !22}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(scope: null, file: !2, line: 8, type: !3, isLocal: true, isDefinition: true)
!2 = !DIFile(filename: "thread.c", directory: ".", checksumkind: CSK_MD5, checksum: "58dfcf0b383ae83f24336faab775a20c")
!3 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 72, elements: !5)
!4 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!5 = !{!6}
!6 = !DISubrange(count: 9)
!7 = !DIGlobalVariableExpression(var: !8, expr: !DIExpression())
!8 = distinct !DIGlobalVariable(scope: null, file: !2, line: 16, type: !9, isLocal: true, isDefinition: true)
!9 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 64, elements: !10)
!10 = !{!11}
!11 = !DISubrange(count: 8)
!12 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, retainedTypes: !13, globals: !15, splitDebugInlining: false, nameTableKind: None)
!13 = !{!14}
!14 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64)
!15 = !{!0, !7}
!16 = !{i32 7, !"Dwarf Version", i32 5}
!17 = !{i32 2, !"Debug Info Version", i32 3}
!18 = !{i32 1, !"wchar_size", i32 4}
!19 = !{i32 8, !"PIC Level", i32 2}
!20 = !{i32 7, !"PIE Level", i32 2}
!21 = !{i32 7, !"uwtable", i32 2}
!22 = !{i32 7, !"frame-pointer", i32 2}
!23 = distinct !DISubprogram(name: "work", scope: !2, file: !2, line: 5, type: !24, scopeLine: 5, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !12, retainedNodes: !26)
!24 = !DISubroutineType(types: !25)
!25 = !{!14, !14}
!26 = !{}
!27 = !DILocalVariable(name: "argument", arg: 1, scope: !23, file: !2, line: 5, type: !14)
!28 = !DILocation(line: 5, column: 18, scope: !23)
!29 = !DILocation(line: 6, column: 5, scope: !23)
!30 = !DILocalVariable(name: "task", scope: !23, file: !2, line: 6, type: !31)
!31 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !32, size: 64)
!32 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!33 = !DILocation(line: 6, column: 10, scope: !23)
!34 = !DILocation(line: 6, column: 17, scope: !23)
!35 = !DILocation(line: 7, column: 5, scope: !23)
!36 = !DILocation(line: 8, column: 26, scope: !23)
!37 = !DILocation(line: 8, column: 25, scope: !23)
!38 = !DILocation(line: 8, column: 5, scope: !23)
!39 = !DILocation(line: 10, column: 1, scope: !23)
!40 = !DILocation(line: 9, column: 5, scope: !23)
!41 = distinct !DISubprogram(name: "start", scope: !2, file: !2, line: 12, type: !42, scopeLine: 12, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !12, retainedNodes: !26)
!42 = !DISubroutineType(types: !43)
!43 = !{null, !44}
!44 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !45, size: 64)
!45 = !DIDerivedType(tag: DW_TAG_typedef, name: "pthread_t", file: !46, line: 27, baseType: !47)
!46 = !DIFile(filename: "/usr/include/x86_64-linux-gnu/bits/pthreadtypes.h", directory: "", checksumkind: CSK_MD5, checksum: "735e3bf264ff9d8f5d95898b1692fbdb")
!47 = !DIBasicType(name: "unsigned long", size: 64, encoding: DW_ATE_unsigned)
!48 = !DILocalVariable(name: "worker", arg: 1, scope: !41, file: !2, line: 12, type: !44)
!49 = !DILocation(line: 12, column: 23, scope: !41)
!50 = !DILocation(line: 13, column: 5, scope: !41)
!51 = !DILocalVariable(name: "number", scope: !41, file: !2, line: 13, type: !32)
!52 = !DILocation(line: 13, column: 9, scope: !41)
!53 = !DILocation(line: 14, column: 20, scope: !41)
!54 = !DILocation(line: 14, column: 5, scope: !41)
!55 = !DILocation(line: 15, column: 5, scope: !41)
!56 = !DILocation(line: 16, column: 5, scope: !41)
!57 = !DILocation(line: 17, column: 1, scope: !41)
!58 = distinct !DISubprogram(name: "main", scope: !2, file: !2, line: 19, type: !59, scopeLine: 19, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !12, retainedNodes: !26)
!59 = !DISubroutineType(types: !60)
!60 = !{!32}
!61 = !DILocation(line: 20, column: 5, scope: !58)
!62 = !DILocalVariable(name: "worker", scope: !58, file: !2, line: 20, type: !45)
!63 = !DILocation(line: 20, column: 15, scope: !58)
!64 = !DILocation(line: 21, column: 5, scope: !58)
!65 = !DILocation(line: 22, column: 18, scope: !58)
!66 = !DILocation(line: 22, column: 5, scope: !58)
!67 = !DILocation(line: 24, column: 1, scope: !58)
!68 = !DILocation(line: 23, column: 5, scope: !58)
