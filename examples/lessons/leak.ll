; ModuleID = 'leak.c'
source_filename = "leak.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.node = type { i32, ptr }

; Function Attrs: noinline nounwind optnone uwtable
define dso_local ptr @push(ptr noundef %rest, i32 noundef %value) #0 !dbg !9 {
entry:
  %rest.addr = alloca ptr, align 8
  %value.addr = alloca i32, align 4
  %first = alloca ptr, align 8
  store ptr %rest, ptr %rest.addr, align 8
    #dbg_declare(ptr %rest.addr, !19, !DIExpression(), !20)
  store i32 %value, ptr %value.addr, align 4
    #dbg_declare(ptr %value.addr, !21, !DIExpression(), !22)
  call void @llvm.lifetime.start.p0(ptr %first) #4, !dbg !23
    #dbg_declare(ptr %first, !24, !DIExpression(), !25)
  %call = call noalias ptr @malloc(i64 noundef 16) #5, !dbg !26
  store ptr %call, ptr %first, align 8, !dbg !25
  %0 = load i32, ptr %value.addr, align 4, !dbg !27
  %1 = load ptr, ptr %first, align 8, !dbg !28
  %value1 = getelementptr inbounds nuw %struct.node, ptr %1, i32 0, i32 0, !dbg !29
  store i32 %0, ptr %value1, align 8, !dbg !30
  %2 = load ptr, ptr %rest.addr, align 8, !dbg !31
  %3 = load ptr, ptr %first, align 8, !dbg !32
  %next = getelementptr inbounds nuw %struct.node, ptr %3, i32 0, i32 1, !dbg !33
  store ptr %2, ptr %next, align 8, !dbg !34
  %4 = load ptr, ptr %first, align 8, !dbg !35
  call void @llvm.lifetime.end.p0(ptr %first) #4, !dbg !36
  ret ptr %4, !dbg !37
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: nounwind allocsize(0)
declare noalias ptr @malloc(i64 noundef) #2

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: noinline nounwind optnone uwtable
define dso_local i32 @main() #0 !dbg !38 {
entry:
  %retval = alloca i32, align 4
  %head = alloca ptr, align 8
  store i32 0, ptr %retval, align 4
  call void @llvm.lifetime.start.p0(ptr %head) #4, !dbg !41
    #dbg_declare(ptr %head, !42, !DIExpression(), !43)
  %call = call ptr @push(ptr noundef null, i32 noundef 10), !dbg !44
  store ptr %call, ptr %head, align 8, !dbg !43
  %0 = load ptr, ptr %head, align 8, !dbg !45
  %call1 = call ptr @push(ptr noundef %0, i32 noundef 20), !dbg !46
  store ptr %call1, ptr %head, align 8, !dbg !47
  %1 = load ptr, ptr %head, align 8, !dbg !48
  %next = getelementptr inbounds nuw %struct.node, ptr %1, i32 0, i32 1, !dbg !49
  %2 = load ptr, ptr %next, align 8, !dbg !49
  store ptr %2, ptr %head, align 8, !dbg !50
  %3 = load ptr, ptr %head, align 8, !dbg !51
  call void @free(ptr noundef %3) #4, !dbg !52
  call void @llvm.lifetime.end.p0(ptr %head) #4, !dbg !53
  ret i32 0, !dbg !54
}

; Function Attrs: nounwind
declare void @free(ptr noundef) #3

attributes #0 = { noinline nounwind optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { nounwind allocsize(0) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #3 = { nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { nounwind }
attributes #5 = { nounwind allocsize(0) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7, !8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "leak.c", directory: ".", checksumkind: CSK_MD5, checksum: "27e801dd4c6bdb8394103ac9fa29738f")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = !{i32 7, !"frame-pointer", i32 2}
!9 = distinct !DISubprogram(name: "push", scope: !1, file: !1, line: 5, type: !10, scopeLine: 5, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !18)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12, !16}
!12 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !13, size: 64)
!13 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "node", file: !1, line: 3, size: 128, elements: !14)
!14 = !{!15, !17}
!15 = !DIDerivedType(tag: DW_TAG_member, name: "value", scope: !13, file: !1, line: 3, baseType: !16, size: 32)
!16 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!17 = !DIDerivedType(tag: DW_TAG_member, name: "next", scope: !13, file: !1, line: 3, baseType: !12, size: 64, offset: 64)
!18 = !{}
!19 = !DILocalVariable(name: "rest", arg: 1, scope: !9, file: !1, line: 5, type: !12)
!20 = !DILocation(line: 5, column: 32, scope: !9)
!21 = !DILocalVariable(name: "value", arg: 2, scope: !9, file: !1, line: 5, type: !16)
!22 = !DILocation(line: 5, column: 42, scope: !9)
!23 = !DILocation(line: 6, column: 5, scope: !9)
!24 = !DILocalVariable(name: "first", scope: !9, file: !1, line: 6, type: !12)
!25 = !DILocation(line: 6, column: 18, scope: !9)
!26 = !DILocation(line: 6, column: 26, scope: !9)
!27 = !DILocation(line: 7, column: 20, scope: !9)
!28 = !DILocation(line: 7, column: 5, scope: !9)
!29 = !DILocation(line: 7, column: 12, scope: !9)
!30 = !DILocation(line: 7, column: 18, scope: !9)
!31 = !DILocation(line: 8, column: 19, scope: !9)
!32 = !DILocation(line: 8, column: 5, scope: !9)
!33 = !DILocation(line: 8, column: 12, scope: !9)
!34 = !DILocation(line: 8, column: 17, scope: !9)
!35 = !DILocation(line: 9, column: 12, scope: !9)
!36 = !DILocation(line: 10, column: 1, scope: !9)
!37 = !DILocation(line: 9, column: 5, scope: !9)
!38 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 12, type: !39, scopeLine: 12, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !18)
!39 = !DISubroutineType(types: !40)
!40 = !{!16}
!41 = !DILocation(line: 13, column: 5, scope: !38)
!42 = !DILocalVariable(name: "head", scope: !38, file: !1, line: 13, type: !12)
!43 = !DILocation(line: 13, column: 18, scope: !38)
!44 = !DILocation(line: 13, column: 25, scope: !38)
!45 = !DILocation(line: 14, column: 17, scope: !38)
!46 = !DILocation(line: 14, column: 12, scope: !38)
!47 = !DILocation(line: 14, column: 10, scope: !38)
!48 = !DILocation(line: 15, column: 12, scope: !38)
!49 = !DILocation(line: 15, column: 18, scope: !38)
!50 = !DILocation(line: 15, column: 10, scope: !38)
!51 = !DILocation(line: 16, column: 10, scope: !38)
!52 = !DILocation(line: 16, column: 5, scope: !38)
!53 = !DILocation(line: 18, column: 1, scope: !38)
!54 = !DILocation(line: 17, column: 5, scope: !38)
