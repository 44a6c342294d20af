; ModuleID = 'race.c'
source_filename = "race.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@.str = private unnamed_addr constant [4 x i8] c"%d\0A\00", align 1, !dbg !0

; Function Attrs: noinline nounwind optnone uwtable
define dso_local ptr @deposit(ptr noundef %argument) #0 !dbg !18 {
entry:
  %argument.addr = alloca ptr, align 8
  %account = alloca ptr, align 8
  %seen = alloca i32, align 4
  store ptr %argument, ptr %argument.addr, align 8
    #dbg_declare(ptr %argument.addr, !22, !DIExpression(), !23)
  call void @llvm.lifetime.start.p0(ptr %account) #4, !dbg !24
    #dbg_declare(ptr %account, !25, !DIExpression(), !28)
  %0 = load ptr, ptr %argument.addr, align 8, !dbg !29
  store ptr %0, ptr %account, align 8, !dbg !28
  call void @llvm.lifetime.start.p0(ptr %seen) #4, !dbg !30
    #dbg_declare(ptr %seen, !31, !DIExpression(), !32)
  %1 = load ptr, ptr %account, align 8, !dbg !33
  %2 = load i32, ptr %1, align 4, !dbg !34
  store i32 %2, ptr %seen, align 4, !dbg !32
  %call = call i32 @sleep(i32 noundef 1), !dbg !35
  %3 = load i32, ptr %seen, align 4, !dbg !36
  %add = add nsw i32 %3, 10, !dbg !37
  %4 = load ptr, ptr %account, align 8, !dbg !38
  store i32 %add, ptr %4, align 4, !dbg !39
  call void @llvm.lifetime.end.p0(ptr %seen) #4, !dbg !40
  call void @llvm.lifetime.end.p0(ptr %account) #4, !dbg !40
  ret ptr null, !dbg !41
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

declare i32 @sleep(i32 noundef) #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: noinline nounwind optnone uwtable
define dso_local i32 @main() #0 !dbg !42 {
entry:
  %retval = alloca i32, align 4
  %balance = alloca i32, align 4
  %first = alloca i64, align 8
  %second = alloca i64, align 8
  store i32 0, ptr %retval, align 4
  call void @llvm.lifetime.start.p0(ptr %balance) #4, !dbg !45
    #dbg_declare(ptr %balance, !46, !DIExpression(), !47)
  store i32 100, ptr %balance, align 4, !dbg !47
  call void @llvm.lifetime.start.p0(ptr %first) #4, !dbg !48
    #dbg_declare(ptr %first, !49, !DIExpression(), !53)
  call void @llvm.lifetime.start.p0(ptr %second) #4, !dbg !48
    #dbg_declare(ptr %second, !54, !DIExpression(), !55)
  %call = call i32 @pthread_create(ptr noundef %first, ptr noundef null, ptr noundef @deposit, ptr noundef %balance) #4, !dbg !56
  %call1 = call i32 @pthread_create(ptr noundef %second, ptr noundef null, ptr noundef @deposit, ptr noundef %balance) #4, !dbg !57
  %0 = load i64, ptr %first, align 8, !dbg !58
  %call2 = call i32 @pthread_join(i64 noundef %0, ptr noundef null), !dbg !59
  %1 = load i64, ptr %second, align 8, !dbg !60
  %call3 = call i32 @pthread_join(i64 noundef %1, ptr noundef null), !dbg !61
  %2 = load i32, ptr %balance, align 4, !dbg !62
  %call4 = call i32 (ptr, ...) @printf(ptr noundef @.str, i32 noundef %2), !dbg !63
  call void @llvm.lifetime.end.p0(ptr %second) #4, !dbg !64
  call void @llvm.lifetime.end.p0(ptr %first) #4, !dbg !64
  call void @llvm.lifetime.end.p0(ptr %balance) #4, !dbg !64
  ret i32 0, !dbg !65
}

; Function Attrs: nounwind
declare i32 @pthread_create(ptr noundef, ptr noundef, ptr noundef, ptr noundef) #3

declare i32 @pthread_join(i64 noundef, ptr noundef) #2

declare i32 @printf(ptr noundef, ...) #2

attributes #0 = { noinline nounwind optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nounwind }

!llvm.dbg.cu = !{!7}
!llvm.module.flags = !{!11, !12, !13, !14, !15, !16, !17}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(scope: null, file: !2, line: 20, type: !3, isLocal: true, isDefinition: true)
!2 = !DIFile(filename: "race.c", directory: ".", checksumkind: CSK_MD5, checksum: "d79c46f373655352e88e1f6fd04ec336")
!3 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 32, elements: !5)
!4 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!5 = !{!6}
!6 = !DISubrange(count: 4)
!7 = distinct !DICompileUnit(language: DW_LANG_C11, file: !2, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, retainedTypes: !8, globals: !10, splitDebugInlining: false, nameTableKind: None)
!8 = !{!9}
!9 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: null, size: 64)
!10 = !{!0}
!11 = !{i32 7, !"Dwarf Version", i32 5}
!12 = !{i32 2, !"Debug Info Version", i32 3}
!13 = !{i32 1, !"wchar_size", i32 4}
!14 = !{i32 8, !"PIC Level", i32 2}
!15 = !{i32 7, !"PIE Level", i32 2}
!16 = !{i32 7, !"uwtable", i32 2}
!17 = !{i32 7, !"frame-pointer", i32 2}
!18 = distinct !DISubprogram(name: "deposit", scope: !2, file: !2, line: 5, type: !19, scopeLine: 5, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !7, retainedNodes: !21)
!19 = !DISubroutineType(types: !20)
!20 = !{!9, !9}
!21 = !{}
!22 = !DILocalVariable(name: "argument", arg: 1, scope: !18, file: !2, line: 5, type: !9)
!23 = !DILocation(line: 5, column: 21, scope: !18)
!24 = !DILocation(line: 6, column: 5, scope: !18)
!25 = !DILocalVariable(name: "account", scope: !18, file: !2, line: 6, type: !26)
!26 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !27, size: 64)
!27 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!28 = !DILocation(line: 6, column: 10, scope: !18)
!29 = !DILocation(line: 6, column: 20, scope: !18)
!30 = !DILocation(line: 7, column: 5, scope: !18)
!31 = !DILocalVariable(name: "seen", scope: !18, file: !2, line: 7, type: !27)
!32 = !DILocation(line: 7, column: 9, scope: !18)
!33 = !DILocation(line: 7, column: 17, scope: !18)
!34 = !DILocation(line: 7, column: 16, scope: !18)
!35 = !DILocation(line: 8, column: 5, scope: !18)
!36 = !DILocation(line: 9, column: 16, scope: !18)
!37 = !DILocation(line: 9, column: 21, scope: !18)
!38 = !DILocation(line: 9, column: 6, scope: !18)
!39 = !DILocation(line: 9, column: 14, scope: !18)
!40 = !DILocation(line: 11, column: 1, scope: !18)
!41 = !DILocation(line: 10, column: 5, scope: !18)
!42 = distinct !DISubprogram(name: "main", scope: !2, file: !2, line: 13, type: !43, scopeLine: 13, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !7, retainedNodes: !21)
!43 = !DISubroutineType(types: !44)
!44 = !{!27}
!45 = !DILocation(line: 14, column: 5, scope: !42)
!46 = !DILocalVariable(name: "balance", scope: !42, file: !2, line: 14, type: !27)
!47 = !DILocation(line: 14, column: 9, scope: !42)
!48 = !DILocation(line: 15, column: 5, scope: !42)
!49 = !DILocalVariable(name: "first", scope: !42, file: !2, line: 15, type: !50)
!50 = !DIDerivedType(tag: DW_TAG_typedef, name: "pthread_t", file: !51, line: 27, baseType: !52)
!51 = !DIFile(filename: "/usr/include/x86_64-linux-gnu/bits/pthreadtypes.h", directory: "", checksumkind: CSK_MD5, checksum: "735e3bf264ff9d8f5d95898b1692fbdb")
!52 = !DIBasicType(name: "unsigned long", size: 64, encoding: DW_ATE_unsigned)
!53 = !DILocation(line: 15, column: 15, scope: !42)
!54 = !DILocalVariable(name: "second", scope: !42, file: !2, line: 15, type: !50)
!55 = !DILocation(line: 15, column: 22, scope: !42)
!56 = !DILocation(line: 16, column: 5, scope: !42)
!57 = !DILocation(line: 17, column: 5, scope: !42)
!58 = !DILocation(line: 18, column: 18, scope: !42)
!59 = !DILocation(line: 18, column: 5, scope: !42)
!60 = !DILocation(line: 19, column: 18, scope: !42)
!61 = !DILocation(line: 19, column: 5, scope: !42)
!62 = !DILocation(line: 20, column: 20, scope: !42)
!63 = !DILocation(line: 20, column: 5, scope: !42)
!64 = !DILocation(line: 22, column: 1, scope: !42)
!65 = !DILocation(line: 21, column: 5, scope: !42)
