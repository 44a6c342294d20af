; A vector whose end lies before its start, as one does while it is being made, beside the other holders.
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
!5 = !DICompositeType(tag: DW_TAG_structure_type, name: "all", size: 512, elements: !{!6, !7, !8})
!6 = !DIDerivedType(tag: DW_TAG_member, name: "list", baseType: !9)
!7 = !DIDerivedType(tag: DW_TAG_member, name: "text", baseType: !10, offset: 192)
!8 = !DIDerivedType(tag: DW_TAG_member, name: "owner", baseType: !11, offset: 448)
!9 = !DICompositeType(tag: DW_TAG_class_type, name: "vector<all>", size: 192, elements: !{!12, !13})
!10 = !DICompositeType(tag: DW_TAG_class_type, name: "basic_string<char, std::allocator<char> >")
!11 = !DICompositeType(tag: DW_TAG_class_type, name: "unique_ptr<all>", size: 64, elements: !{!14})
!12 = !DIDerivedType(tag: DW_TAG_member, name: "_M_start", baseType: !15)
!13 = !DIDerivedType(tag: DW_TAG_member, name: "_M_finish", baseType: !15, offset: 64)
!14 = !DIDerivedType(tag: DW_TAG_member, name: "_M_head_impl", baseType: !15)
!15 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !5, size: 64)
