; LLVM 3.7 to 14: typed pointers with explicit types, debug intrinsics, and constant expressions since retired.
source_filename = "six.c"
@table = constant { [2 x i8*] } zeroinitializer
@entry = global i8** getelementptr inbounds ({ [2 x i8*] }, { [2 x i8*] }* @table, i32 0, inrange i32 0, i32 1)
@hook = extern_weak global i32
@folded = global [4 x i32] [
  i32 sdiv (i32 -7, i32 2), i32 ashr (i32 -8, i32 1),
  i32 select (i1 icmp slt (i8 -1, i8 1), i32 5, i32 6), i32 fptosi (float fadd (float 1.5, float 2.0) to i32)]

define i32 @main() !dbg !3 {
  %f = call i32 (i32)* @choose(i32 1), !dbg !6
  call void @llvm.dbg.value(metadata i32 %late, i64 0, metadata !5, metadata !DIExpression()), !dbg !6
  %late = select i1 icmp ne (i32* @hook, i32* null), i32 1, i32 0
  %pair = extractvalue { i64, i8 } { i64 and (i64 ptrtoint (i32* @hook to i64), i64 7), i8 1 }, 0
  ret i32 %late
}

declare i32 (i32)* @choose(i32)
declare void @llvm.dbg.value(metadata, i64, metadata, metadata)

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}
!0 = distinct !DICompileUnit(language: DW_LANG_C99, file: !1, emissionKind: FullDebug, gnuPubnames: true)
!1 = !DIFile(filename: "six.c", directory: "C:\5Cwork")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = distinct !DISubprogram(name: "main", scope: !1, file: !1, type: !7, isDefinition: true, flags: DIFlagPrototyped|DIFlagArtificial, unit: !0, variables: !4)
!4 = !{!5}
!5 = !DILocalVariable(name: "late", scope: !3, type: !DIBasicType(name: "int", size: 32))
!6 = !DILocation(line: 2, scope: !3)
!7 = !DISubroutineType(types: !{null})
