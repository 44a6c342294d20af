; A struct with a million million parts, none of which has anything to show.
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
!5 = !DICompositeType(tag: DW_TAG_union_type, size: 64, elements: !{!25, !25, !25, !25, !25, !25, !25, !25})
!25 = !DIDerivedType(tag: DW_TAG_member, name: "m", baseType: !6)
!6 = !DICompositeType(tag: DW_TAG_union_type, size: 64, elements: !{!26, !26, !26, !26, !26, !26, !26, !26})
!26 = !DIDerivedType(tag: DW_TAG_member, name: "m", baseType: !7)
!7 = !DICompositeType(tag: DW_TAG_union_type, size: 64, elements: !{!27, !27, !27, !27, !27, !27, !27, !27})
!27 = !DIDerivedType(tag: DW_TAG_member, name: "m", baseType: !8)
!8 = !DICompositeType(tag: DW_TAG_union_type, size: 64, elements: !{!28, !28, !28, !28, !28, !28, !28, !28})
!28 = !DIDerivedType(tag: DW_TAG_member, name: "m", baseType: !9)
!9 = !DICompositeType(tag: DW_TAG_union_type, size: 64, elements: !{!29, !29, !29, !29, !29, !29, !29, !29})
!29 = !DIDerivedType(tag: DW_TAG_member, name: "m", baseType: !10)
!10 = !DICompositeType(tag: DW_TAG_union_type, size: 64, elements: !{!30, !30, !30, !30, !30, !30, !30, !30})
!30 = !DIDerivedType(tag: DW_TAG_member, name: "m", baseType: !11)
!11 = !DICompositeType(tag: DW_TAG_union_type, size: 64, elements: !{!31, !31, !31, !31, !31, !31, !31, !31})
!31 = !DIDerivedType(tag: DW_TAG_member, name: "m", baseType: !12)
!12 = !DICompositeType(tag: DW_TAG_union_type, size: 64, elements: !{!32, !32, !32, !32, !32, !32, !32, !32})
!32 = !DIDerivedType(tag: DW_TAG_member, name: "m", baseType: !13)
!13 = !DICompositeType(tag: DW_TAG_union_type, size: 64, elements: !{!33, !33, !33, !33, !33, !33, !33, !33})
!33 = !DIDerivedType(tag: DW_TAG_member, name: "m", baseType: !14)
!14 = !DICompositeType(tag: DW_TAG_union_type, size: 64, elements: !{!34, !34, !34, !34, !34, !34, !34, !34})
!34 = !DIDerivedType(tag: DW_TAG_member, name: "m", baseType: !15)
!15 = !DICompositeType(tag: DW_TAG_union_type, size: 64, elements: !{!35, !35, !35, !35, !35, !35, !35, !35})
!35 = !DIDerivedType(tag: DW_TAG_member, name: "m", baseType: !16)
!16 = !DICompositeType(tag: DW_TAG_union_type, size: 64, elements: !{!36, !36, !36, !36, !36, !36, !36, !36})
!36 = !DIDerivedType(tag: DW_TAG_member, name: "m", baseType: !17)
!17 = !DICompositeType(tag: DW_TAG_union_type, size: 64, elements: !{!37, !37, !37, !37, !37, !37, !37, !37})
!37 = !DIDerivedType(tag: DW_TAG_member, name: "m", baseType: !18)
!18 = !DICompositeType(tag: DW_TAG_union_type, size: 64, elements: !{!38, !38, !38, !38, !38, !38, !38, !38})
!38 = !DIDerivedType(tag: DW_TAG_member, name: "m", baseType: !19)
!19 = !DICompositeType(tag: DW_TAG_structure_type, size: 64)
