; ModuleID = 'list.c'
source_filename = "list.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.flags = type { i8, i32, [4 x i8] }
%struct.node = type { i32, ptr, ptr }

@total = dso_local global double 5.000000e-01, align 8, !dbg !0
@__const.main.grid = private unnamed_addr constant [2 x [3 x i32]] [[3 x i32] [i32 1, i32 2, i32 3], [3 x i32] [i32 4, i32 5, i32 6]], align 16
@__const.main.flags = private unnamed_addr constant { i8, [3 x i8], i32, [4 x i8] } { i8 27, [3 x i8] zeroinitializer, i32 1, [4 x i8] c"ab\00\00" }, align 4
@push.pushes = internal global i32 0, align 4, !dbg !11
@.str = private unnamed_addr constant [5 x i8] c"node\00", align 1, !dbg !27

; Function Attrs: noinline nounwind optnone uwtable
define dso_local i32 @main() #0 !dbg !40 {
entry:
  %retval = alloca i32, align 4
  %grid = alloca [2 x [3 x i32]], align 16
  %flags = alloca %struct.flags, align 4
  %head = alloca ptr, align 8
  %i = alloca i32, align 4
  %i1 = alloca i32, align 4
  %i2 = alloca i32, align 4
  %late = alloca ptr, align 8
  store i32 0, ptr %retval, align 4
    #dbg_declare(ptr %grid, !43, !DIExpression(), !48)
  call void @llvm.memcpy.p0.p0.i64(ptr align 16 %grid, ptr align 16 @__const.main.grid, i64 24, i1 false), !dbg !48
    #dbg_declare(ptr %flags, !49, !DIExpression(), !59)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %flags, ptr align 4 @__const.main.flags, i64 12, i1 false), !dbg !59
    #dbg_declare(ptr %head, !60, !DIExpression(), !61)
  store ptr null, ptr %head, align 8, !dbg !61
    #dbg_declare(ptr %i, !62, !DIExpression(), !63)
  store i32 99, ptr %i, align 4, !dbg !63
    #dbg_declare(ptr %i1, !64, !DIExpression(), !66)
  store i32 0, ptr %i1, align 4, !dbg !66
  br label %for.cond, !dbg !67

for.cond:                                         ; preds = %for.inc, %entry
  %0 = load i32, ptr %i1, align 4, !dbg !68
  %cmp = icmp slt i32 %0, 3, !dbg !70
  br i1 %cmp, label %for.body, label %for.end, !dbg !71

for.body:                                         ; preds = %for.cond
  %1 = load ptr, ptr %head, align 8, !dbg !72
  %2 = load i32, ptr %i1, align 4, !dbg !73
  %mul = mul nsw i32 10, %2, !dbg !74
  %call = call ptr @push(ptr noundef %1, i32 noundef %mul), !dbg !75
  store ptr %call, ptr %head, align 8, !dbg !76
  br label %for.inc, !dbg !77

for.inc:                                          ; preds = %for.body
  %3 = load i32, ptr %i1, align 4, !dbg !78
  %inc = add nsw i32 %3, 1, !dbg !78
  store i32 %inc, ptr %i1, align 4, !dbg !78
  br label %for.cond, !dbg !79, !llvm.loop !80

for.end:                                          ; preds = %for.cond
    #dbg_declare(ptr %i2, !83, !DIExpression(), !85)
  store i32 1, ptr %i2, align 4, !dbg !85
  %4 = load i32, ptr %i2, align 4, !dbg !86
  %idxprom = sext i32 %4 to i64, !dbg !87
  %arrayidx = getelementptr inbounds [2 x [3 x i32]], ptr %grid, i64 0, i64 %idxprom, !dbg !87
  %5 = load i32, ptr %i2, align 4, !dbg !88
  %idxprom3 = sext i32 %5 to i64, !dbg !87
  %arrayidx4 = getelementptr inbounds [3 x i32], ptr %arrayidx, i64 0, i64 %idxprom3, !dbg !87
  %6 = load i32, ptr %arrayidx4, align 4, !dbg !87
  %conv = sitofp i32 %6 to double, !dbg !87
  %7 = load double, ptr @total, align 8, !dbg !89
  %add = fadd double %7, %conv, !dbg !89
  store double %add, ptr @total, align 8, !dbg !89
  %8 = load ptr, ptr %head, align 8, !dbg !90
  %value = getelementptr inbounds nuw %struct.node, ptr %8, i32 0, i32 0, !dbg !91
  store i32 21, ptr %value, align 8, !dbg !92
  %bf.load = load i8, ptr %flags, align 4, !dbg !93
  %bf.clear = and i8 %bf.load, -31, !dbg !93
  %bf.set = or i8 %bf.clear, 10, !dbg !93
  store i8 %bf.set, ptr %flags, align 4, !dbg !93
    #dbg_declare(ptr %late, !94, !DIExpression(), !96)
  %call5 = call noalias ptr @malloc(i64 noundef 40) #5, !dbg !97
  store ptr %call5, ptr %late, align 8, !dbg !96
  %9 = load ptr, ptr %head, align 8, !dbg !98
  call void @free(ptr noundef %9) #6, !dbg !99
  %10 = load ptr, ptr %head, align 8, !dbg !100
  %value6 = getelementptr inbounds nuw %struct.node, ptr %10, i32 0, i32 0, !dbg !101
  %11 = load i32, ptr %value6, align 8, !dbg !101
  %12 = load i32, ptr %i, align 4, !dbg !102
  %add7 = add nsw i32 %11, %12, !dbg !103
  ret i32 %add7, !dbg !104
}

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #1

; Function Attrs: noinline nounwind optnone uwtable
define internal ptr @push(ptr noundef %rest, i32 noundef %value) #0 !dbg !13 {
entry:
  %rest.addr = alloca ptr, align 8
  %value.addr = alloca i32, align 4
  %node = alloca ptr, align 8
  %.compoundliteral = alloca %struct.node, align 8
  store ptr %rest, ptr %rest.addr, align 8
    #dbg_declare(ptr %rest.addr, !105, !DIExpression(), !106)
  store i32 %value, ptr %value.addr, align 4
    #dbg_declare(ptr %value.addr, !107, !DIExpression(), !108)
    #dbg_declare(ptr %node, !109, !DIExpression(), !110)
  %call = call noalias ptr @malloc(i64 noundef 24) #5, !dbg !111
  store ptr %call, ptr %node, align 8, !dbg !110
  %0 = load ptr, ptr %node, align 8, !dbg !112
  %value1 = getelementptr inbounds nuw %struct.node, ptr %.compoundliteral, i32 0, i32 0, !dbg !113
  %1 = load i32, ptr %value.addr, align 4, !dbg !114
  store i32 %1, ptr %value1, align 8, !dbg !113
  %2 = getelementptr i8, ptr %.compoundliteral, i64 4, !dbg !113
  call void @llvm.memset.p0.i64(ptr align 4 %2, i8 0, i64 4, i1 false), !dbg !113
  %name = getelementptr inbounds nuw %struct.node, ptr %.compoundliteral, i32 0, i32 1, !dbg !113
  store ptr @.str, ptr %name, align 8, !dbg !113
  %next = getelementptr inbounds nuw %struct.node, ptr %.compoundliteral, i32 0, i32 2, !dbg !113
  %3 = load ptr, ptr %rest.addr, align 8, !dbg !115
  store ptr %3, ptr %next, align 8, !dbg !113
  call void @llvm.memcpy.p0.p0.i64(ptr align 8 %0, ptr align 8 %.compoundliteral, i64 24, i1 false), !dbg !116
  %4 = load i32, ptr @push.pushes, align 4, !dbg !117
  %inc = add nsw i32 %4, 1, !dbg !117
  store i32 %inc, ptr @push.pushes, align 4, !dbg !117
  %5 = load ptr, ptr %node, align 8, !dbg !118
  ret ptr %5, !dbg !119
}

; Function Attrs: nounwind allocsize(0)
declare noalias ptr @malloc(i64 noundef) #2

; Function Attrs: nounwind
declare void @free(ptr noundef) #3

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: write)
declare void @llvm.memset.p0.i64(ptr writeonly captures(none), i8, i64, i1 immarg) #4

attributes #0 = { noinline nounwind optnone uwtable }
attributes #1 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { nounwind allocsize(0) }
attributes #3 = { nounwind }
attributes #4 = { nocallback nofree nounwind willreturn memory(argmem: write) }
attributes #5 = { nounwind allocsize(0) }
attributes #6 = { nounwind }

!llvm.dbg.cu = !{!2}
!llvm.module.flags = !{!33, !34, !35, !36, !37, !38, !39}

!0 = !DIGlobalVariableExpression(var: !1, expr: !DIExpression())
!1 = distinct !DIGlobalVariable(name: "total", scope: !2, file: !3, line: 10, type: !32, isLocal: false, isDefinition: true)
!2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, enums: !4, globals: !10, splitDebugInlining: false, nameTableKind: None)
!3 = !DIFile(filename: "list.c", directory: ".", checksumkind: CSK_MD5, checksum: "2117e1cf0176336a46f07608d8824fa3")
!4 = !{!5}
!5 = !DICompositeType(tag: DW_TAG_enumeration_type, name: "colour", file: !3, line: 8, baseType: !6, size: 32, elements: !7)
!6 = !DIBasicType(name: "unsigned int", size: 32, encoding: DW_ATE_unsigned)
!7 = !{!8, !9}
!8 = !DIEnumerator(name: "RED", value: 0)
!9 = !DIEnumerator(name: "GREEN", value: 1)
!10 = !{!0, !11, !27}
!11 = !DIGlobalVariableExpression(var: !12, expr: !DIExpression())
!12 = distinct !DIGlobalVariable(name: "pushes", scope: !13, file: !3, line: 13, type: !20, isLocal: true, isDefinition: true)
!13 = distinct !DISubprogram(name: "push", scope: !3, file: !3, line: 12, type: !14, scopeLine: 12, flags: DIFlagPrototyped, spFlags: DISPFlagLocalToUnit | DISPFlagDefinition, unit: !2, retainedNodes: !26)
!14 = !DISubroutineType(types: !15)
!15 = !{!16, !16, !20}
!16 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !17, size: 64)
!17 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "node", file: !3, line: 3, size: 192, elements: !18)
!18 = !{!19, !21, !25}
!19 = !DIDerivedType(tag: DW_TAG_member, name: "value", scope: !17, file: !3, line: 4, baseType: !20, size: 32)
!20 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!21 = !DIDerivedType(tag: DW_TAG_member, name: "name", scope: !17, file: !3, line: 5, baseType: !22, size: 64, offset: 64)
!22 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !23, size: 64)
!23 = !DIDerivedType(tag: DW_TAG_const_type, baseType: !24)
!24 = !DIBasicType(name: "char", size: 8, encoding: DW_ATE_signed_char)
!25 = !DIDerivedType(tag: DW_TAG_member, name: "next", scope: !17, file: !3, line: 6, baseType: !16, size: 64, offset: 128)
!26 = !{}
!27 = !DIGlobalVariableExpression(var: !28, expr: !DIExpression())
!28 = distinct !DIGlobalVariable(scope: null, file: !3, line: 15, type: !29, isLocal: true, isDefinition: true)
!29 = !DICompositeType(tag: DW_TAG_array_type, baseType: !24, size: 40, elements: !30)
!30 = !{!31}
!31 = !DISubrange(count: 5)
!32 = !DIBasicType(name: "double", size: 64, encoding: DW_ATE_float)
!33 = !{i32 7, !"Dwarf Version", i32 5}
!34 = !{i32 2, !"Debug Info Version", i32 3}
!35 = !{i32 1, !"wchar_size", i32 4}
!36 = !{i32 8, !"PIC Level", i32 2}
!37 = !{i32 7, !"PIE Level", i32 2}
!38 = !{i32 7, !"uwtable", i32 2}
!39 = !{i32 7, !"frame-pointer", i32 2}
!40 = distinct !DISubprogram(name: "main", scope: !3, file: !3, line: 20, type: !41, scopeLine: 20, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !2, retainedNodes: !26)
!41 = !DISubroutineType(types: !42)
!42 = !{!20}
!43 = !DILocalVariable(name: "grid", scope: !40, file: !3, line: 21, type: !44)
!44 = !DICompositeType(tag: DW_TAG_array_type, baseType: !20, size: 192, elements: !45)
!45 = !{!46, !47}
!46 = !DISubrange(count: 2)
!47 = !DISubrange(count: 3)
!48 = !DILocation(line: 21, column: 9, scope: !40)
!49 = !DILocalVariable(name: "flags", scope: !40, file: !3, line: 22, type: !50)
!50 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "flags", file: !3, line: 9, size: 96, elements: !51)
!51 = !{!52, !53, !54, !55}
!52 = !DIDerivedType(tag: DW_TAG_member, name: "on", scope: !50, file: !3, line: 9, baseType: !6, size: 1, flags: DIFlagBitField, extraData: i64 0)
!53 = !DIDerivedType(tag: DW_TAG_member, name: "level", scope: !50, file: !3, line: 9, baseType: !20, size: 4, offset: 1, flags: DIFlagBitField, extraData: i64 0)
!54 = !DIDerivedType(tag: DW_TAG_member, name: "colour", scope: !50, file: !3, line: 9, baseType: !5, size: 32, offset: 32)
!55 = !DIDerivedType(tag: DW_TAG_member, name: "tag", scope: !50, file: !3, line: 9, baseType: !56, size: 32, offset: 64)
!56 = !DICompositeType(tag: DW_TAG_array_type, baseType: !24, size: 32, elements: !57)
!57 = !{!58}
!58 = !DISubrange(count: 4)
!59 = !DILocation(line: 22, column: 18, scope: !40)
!60 = !DILocalVariable(name: "head", scope: !40, file: !3, line: 23, type: !16)
!61 = !DILocation(line: 23, column: 18, scope: !40)
!62 = !DILocalVariable(name: "i", scope: !40, file: !3, line: 24, type: !20)
!63 = !DILocation(line: 24, column: 9, scope: !40)
!64 = !DILocalVariable(name: "i", scope: !65, file: !3, line: 25, type: !20)
!65 = distinct !DILexicalBlock(scope: !40, file: !3, line: 25, column: 5)
!66 = !DILocation(line: 25, column: 14, scope: !65)
!67 = !DILocation(line: 25, column: 10, scope: !65)
!68 = !DILocation(line: 25, column: 21, scope: !69)
!69 = distinct !DILexicalBlock(scope: !65, file: !3, line: 25, column: 5)
!70 = !DILocation(line: 25, column: 23, scope: !69)
!71 = !DILocation(line: 25, column: 5, scope: !65)
!72 = !DILocation(line: 26, column: 21, scope: !69)
!73 = !DILocation(line: 26, column: 32, scope: !69)
!74 = !DILocation(line: 26, column: 30, scope: !69)
!75 = !DILocation(line: 26, column: 16, scope: !69)
!76 = !DILocation(line: 26, column: 14, scope: !69)
!77 = !DILocation(line: 26, column: 9, scope: !69)
!78 = !DILocation(line: 25, column: 29, scope: !69)
!79 = !DILocation(line: 25, column: 5, scope: !69)
!80 = distinct !{!80, !71, !81, !82}
!81 = !DILocation(line: 26, column: 33, scope: !65)
!82 = !{!"llvm.loop.mustprogress"}
!83 = !DILocalVariable(name: "i", scope: !84, file: !3, line: 28, type: !20)
!84 = distinct !DILexicalBlock(scope: !40, file: !3, line: 27, column: 5)
!85 = !DILocation(line: 28, column: 13, scope: !84)
!86 = !DILocation(line: 29, column: 23, scope: !84)
!87 = !DILocation(line: 29, column: 18, scope: !84)
!88 = !DILocation(line: 29, column: 26, scope: !84)
!89 = !DILocation(line: 29, column: 15, scope: !84)
!90 = !DILocation(line: 30, column: 9, scope: !84)
!91 = !DILocation(line: 30, column: 15, scope: !84)
!92 = !DILocation(line: 30, column: 21, scope: !84)
!93 = !DILocation(line: 32, column: 17, scope: !40)
!94 = !DILocalVariable(name: "late", scope: !40, file: !3, line: 33, type: !95)
!95 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !20, size: 64)
!96 = !DILocation(line: 33, column: 10, scope: !40)
!97 = !DILocation(line: 33, column: 17, scope: !40)
!98 = !DILocation(line: 34, column: 10, scope: !40)
!99 = !DILocation(line: 34, column: 5, scope: !40)
!100 = !DILocation(line: 35, column: 12, scope: !40)
!101 = !DILocation(line: 35, column: 18, scope: !40)
!102 = !DILocation(line: 35, column: 26, scope: !40)
!103 = !DILocation(line: 35, column: 24, scope: !40)
!104 = !DILocation(line: 35, column: 5, scope: !40)
!105 = !DILocalVariable(name: "rest", arg: 1, scope: !13, file: !3, line: 12, type: !16)
!106 = !DILocation(line: 12, column: 39, scope: !13)
!107 = !DILocalVariable(name: "value", arg: 2, scope: !13, file: !3, line: 12, type: !20)
!108 = !DILocation(line: 12, column: 49, scope: !13)
!109 = !DILocalVariable(name: "node", scope: !13, file: !3, line: 14, type: !16)
!110 = !DILocation(line: 14, column: 18, scope: !13)
!111 = !DILocation(line: 14, column: 25, scope: !13)
!112 = !DILocation(line: 15, column: 6, scope: !13)
!113 = !DILocation(line: 15, column: 26, scope: !13)
!114 = !DILocation(line: 15, column: 27, scope: !13)
!115 = !DILocation(line: 15, column: 42, scope: !13)
!116 = !DILocation(line: 15, column: 13, scope: !13)
!117 = !DILocation(line: 16, column: 11, scope: !13)
!118 = !DILocation(line: 17, column: 12, scope: !13)
!119 = !DILocation(line: 17, column: 5, scope: !13)
