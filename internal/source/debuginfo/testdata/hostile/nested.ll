; A struct that holds itself four times over.
declare ptr @malloc(i64)
define i32 @main() !dbg !1 {
  %v = alloca [8 x ptr]
    #dbg_declare(ptr %v, !2, !DIExpression(), !3)
  %block = call ptr @malloc(i64 64), !dbg !3
  store ptr %block, ptr %v, !dbg !3
  store ptr %block, ptr %block, !dbg !4
  ret i32 0, !dbg !4
}
!0 = !DIFile(filename: "main.c", directory: "")
!1 = distinct !DISubprogram(name: "main", file: !0, line: 1)
!2 = !DILocalVariable(name: "v", scope: !1, line: 1, type: !5)
!3 = !DILocation(line: 2, scope: !1)
!4 = !DILocation(line: 3, scope: !1)
!5 = !DICompositeType(tag: DW_TAG_structure_type, name: "nest", size: 64, elements: !{!6, !6, !6, !6})
!6 = !DIDerivedType(tag: DW_TAG_member, name: "inner", baseType: !7)
!7 = !DICompositeType(tag: DW_TAG_array_type, baseType: !5, size: 64, elements: !{!DISubrange(count: 1)})
