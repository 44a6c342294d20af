; ModuleID = 'addresses.c'
source_filename = "addresses.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

@.str = private unnamed_addr constant [12 x i8] c"c is at %p\0A\00", align 1, !dbg !0

; Function Attrs: noinline nounwind optnone uwtable
define dso_local void @inner() #0 !dbg !18 {
entry:
  %c = alloca i32, align 4
  call void @llvm.lifetime.start.p0(ptr %c) #5, !dbg !22
    #dbg_declare(ptr %c, !23, !DIExpression(), !25)
  store i32 3, ptr %c, align 4, !dbg !25
  %call = call i32 (ptr, ...) @printf(ptr noundef @.str, ptr noundef %c), !dbg !26
  call void @llvm.lifetime.end.p0(ptr %c) #5, !dbg !27
  ret void, !dbg !27
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

declare i32 @printf(ptr noundef, ...) #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: noinline nounwind optnone uwtable
define dso_local void @outer() #0 !dbg !28 {
entry:
  %b = alloca i32, align 4
  call void @llvm.lifetime.start.p0(ptr %b) #5, !dbg !29
    #dbg_declare(ptr %b, !30, !DIExpression(), !31)
  store i32 2, ptr %b, align 4, !dbg !31
  call void @inner(), !dbg !32
  call void @llvm.lifetime.end.p0(ptr %b) #5, !dbg !33
  ret void, !dbg !33
}

; Function Attrs: noinline nounwind optnone uwtable
define dso_local i32 @main() #0 !dbg !34 {
entry:
  %retval = alloca i32, align 4
  %a = alloca i32, align 4
  %first = alloca ptr, align 8
  %second = alloca ptr, align 8
  store i32 0, ptr %retval, align 4
  call void @llvm.lifetime.start.p0(ptr %a) #5, !dbg !37
    #dbg_declare(ptr %a, !38, !DIExpression(), !39)
  store i32 1, ptr %a, align 4, !dbg !39
  call void @outer(), !dbg !40
  call void @llvm.lifetime.start.p0(ptr %first) #5, !dbg !41
    #dbg_declare(ptr %first, !42, !DIExpression(), !44)
  %call = call noalias ptr @calloc(i64 noundef 1, i64 noundef 4) #6, !dbg !45
  store ptr %call, ptr %first, align 8, !dbg !44
  call void @llvm.lifetime.start.p0(ptr %second) #5, !dbg !46
    #dbg_declare(ptr %second, !47, !DIExpression(), !48)
  %call1 = call noalias ptr @calloc(i64 noundef 1, i64 noundef 4) #6, !dbg !49
  store ptr %call1, ptr %second, align 8, !dbg !48
  %0 = load ptr, ptr %first, align 8, !dbg !50
  call void @free(ptr noundef %0) #5, !dbg !51
  %1 = load ptr, ptr %second, align 8, !dbg !52
  call void @free(ptr noundef %1) #5, !dbg !53
  call void @llvm.lifetime.end.p0(ptr %second) #5, !dbg !54
  call void @llvm.lifetime.end.p0(ptr %first) #5, !dbg !54
  call void @llvm.lifetime.end.p0(ptr %a) #5, !dbg !54
  ret i32 0, !dbg !55
}

; Function Attrs: nounwind allocsize(0,1)
declare noalias ptr @calloc(i64 noundef, i64 noundef) #3

; Function Attrs: nounwind
declare void @free(ptr noundef) #4

attributes #0 = { noinline nounwind optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nounwind allocsize(0,1) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { nounwind }
attributes #6 = { nounwind allocsize(0,1) }

!llvm.dbg.cu = !{!7}
!llvm.module.flags = !{!11, !12, !13, !14, !15, !16, !17}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(scope: null, file: !2, line: 6, type: !3, isLocal: true, isDefinition: true)
!2 = !DIFile(filename: "addresses.c", directory: ".", checksumkind: CSK_MD5, checksum: "b61ff4186e731f0236300de5825843a6")
!3 = !DICompositeType(tag: DW_TAG_array_type, baseType: !4, size: 96, elements: !5)
!4 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!5 = !{!6}
!6 = !DISubrange(count: 12)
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
!18 = distinct !DISubprogram(name: "inner", scope: !2, file: !2, line: 4, type: !19, scopeLine: 4, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !7, retainedNodes: !21)
!19 = !DISubroutineType(types: !20)
!20 = !{null}
!21 = !{}
!22 = !DILocation(line: 5, column: 5, scope: !18)
!23 = !DILocalVariable(name: "c", scope: !18, file: !2, line: 5, type: !24)
!24 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!25 = !DILocation(line: 5, column: 9, scope: !18)
!26 = !DILocation(line: 6, column: 5, scope: !18)
!27 = !DILocation(line: 7, column: 1, scope: !18)
!28 = distinct !DISubprogram(name: "outer", scope: !2, file: !2, line: 9, type: !19, scopeLine: 9, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !7, retainedNodes: !21)
!29 = !DILocation(line: 10, column: 5, scope: !28)
!30 = !DILocalVariable(name: "b", scope: !28, file: !2, line: 10, type: !24)
!31 = !DILocation(line: 10, column: 9, scope: !28)
!32 = !DILocation(line: 11, column: 5, scope: !28)
!33 = !DILocation(line: 12, column: 1, scope: !28)
!34 = distinct !DISubprogram(name: "main", scope: !2, file: !2, line: 14, type: !35, scopeLine: 14, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !7, retainedNodes: !21)
!35 = !DISubroutineType(types: !36)
!36 = !{!24}
!37 = !DILocation(line: 15, column: 5, scope: !34)
!38 = !DILocalVariable(name: "a", scope: !34, file: !2, line: 15, type: !24)
!39 = !DILocation(line: 15, column: 9, scope: !34)
!40 = !DILocation(line: 16, column: 5, scope: !34)
!41 = !DILocation(line: 17, column: 5, scope: !34)
!42 = !DILocalVariable(name: "first", scope: !34, file: !2, line: 17, type: !43)
!43 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !24, size: 64)
!44 = !DILocation(line: 17, column: 10, scope: !34)
!45 = !DILocation(line: 17, column: 18, scope: !34)
!46 = !DILocation(line: 18, column: 5, scope: !34)
!47 = !DILocalVariable(name: "second", scope: !34, file: !2, line: 18, type: !43)
!48 = !DILocation(line: 18, column: 10, scope: !34)
!49 = !DILocation(line: 18, column: 19, scope: !34)
!50 = !DILocation(line: 19, column: 10, scope: !34)
!51 = !DILocation(line: 19, column: 5, scope: !34)
!52 = !DILocation(line: 20, column: 10, scope: !34)
!53 = !DILocation(line: 20, column: 5, scope: !34)
!54 = !DILocation(line: 22, column: 1, scope: !34)
!55 = !DILocation(line: 21, column: 5, scope: !34)
