; ModuleID = 'cycle.c'
source_filename = "cycle.c"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.person = type { i32, ptr }

; Function Attrs: noinline nounwind optnone uwtable
define dso_local ptr @retain(ptr noundef %p) #0 !dbg !9 {
entry:
  %p.addr = alloca ptr, align 8
  store ptr %p, ptr %p.addr, align 8
    #dbg_declare(ptr %p.addr, !19, !DIExpression(), !20)
  %0 = load ptr, ptr %p.addr, align 8, !dbg !21
  %count = getelementptr inbounds nuw %struct.person, ptr %0, i32 0, i32 0, !dbg !22
  %1 = load i32, ptr %count, align 8, !dbg !23
  %inc = add nsw i32 %1, 1, !dbg !23
  store i32 %inc, ptr %count, align 8, !dbg !23
  %2 = load ptr, ptr %p.addr, align 8, !dbg !24
  ret ptr %2, !dbg !25
}

; Function Attrs: noinline nounwind optnone uwtable
define dso_local void @release(ptr noundef %p) #0 !dbg !26 {
entry:
  %p.addr = alloca ptr, align 8
  store ptr %p, ptr %p.addr, align 8
    #dbg_declare(ptr %p.addr, !29, !DIExpression(), !30)
  %0 = load ptr, ptr %p.addr, align 8, !dbg !31
  %tobool = icmp ne ptr %0, null, !dbg !31
  br i1 %tobool, label %land.lhs.true, label %if.end, !dbg !33

land.lhs.true:                                    ; preds = %entry
  %1 = load ptr, ptr %p.addr, align 8, !dbg !34
  %count = getelementptr inbounds nuw %struct.person, ptr %1, i32 0, i32 0, !dbg !35
  %2 = load i32, ptr %count, align 8, !dbg !36
  %dec = add nsw i32 %2, -1, !dbg !36
  store i32 %dec, ptr %count, align 8, !dbg !36
  %cmp = icmp eq i32 %dec, 0, !dbg !37
  br i1 %cmp, label %if.then, label %if.end, !dbg !33

if.then:                                          ; preds = %land.lhs.true
  %3 = load ptr, ptr %p.addr, align 8, !dbg !38
  %partner = getelementptr inbounds nuw %struct.person, ptr %3, i32 0, i32 1, !dbg !40
  %4 = load ptr, ptr %partner, align 8, !dbg !40
  call void @release(ptr noundef %4), !dbg !41
  %5 = load ptr, ptr %p.addr, align 8, !dbg !42
  call void @free(ptr noundef %5) #5, !dbg !43
  br label %if.end, !dbg !44

if.end:                                           ; preds = %if.then, %land.lhs.true, %entry
  ret void, !dbg !45
}

; Function Attrs: nounwind
declare void @free(ptr noundef) #1

; Function Attrs: noinline nounwind optnone uwtable
define dso_local void @meet() #0 !dbg !46 {
entry:
  %ann = alloca ptr, align 8
  %ben = alloca ptr, align 8
  call void @llvm.lifetime.start.p0(ptr %ann) #5, !dbg !49
    #dbg_declare(ptr %ann, !50, !DIExpression(), !51)
  %call = call noalias ptr @calloc(i64 noundef 1, i64 noundef 16) #6, !dbg !52
  %call1 = call ptr @retain(ptr noundef %call), !dbg !53
  store ptr %call1, ptr %ann, align 8, !dbg !51
  call void @llvm.lifetime.start.p0(ptr %ben) #5, !dbg !54
    #dbg_declare(ptr %ben, !55, !DIExpression(), !56)
  %call2 = call noalias ptr @calloc(i64 noundef 1, i64 noundef 16) #6, !dbg !57
  %call3 = call ptr @retain(ptr noundef %call2), !dbg !58
  store ptr %call3, ptr %ben, align 8, !dbg !56
  %0 = load ptr, ptr %ben, align 8, !dbg !59
  %call4 = call ptr @retain(ptr noundef %0), !dbg !60
  %1 = load ptr, ptr %ann, align 8, !dbg !61
  %partner = getelementptr inbounds nuw %struct.person, ptr %1, i32 0, i32 1, !dbg !62
  store ptr %call4, ptr %partner, align 8, !dbg !63
  %2 = load ptr, ptr %ann, align 8, !dbg !64
  %call5 = call ptr @retain(ptr noundef %2), !dbg !65
  %3 = load ptr, ptr %ben, align 8, !dbg !66
  %partner6 = getelementptr inbounds nuw %struct.person, ptr %3, i32 0, i32 1, !dbg !67
  store ptr %call5, ptr %partner6, align 8, !dbg !68
  %4 = load ptr, ptr %ann, align 8, !dbg !69
  call void @release(ptr noundef %4), !dbg !70
  %5 = load ptr, ptr %ben, align 8, !dbg !71
  call void @release(ptr noundef %5), !dbg !72
  call void @llvm.lifetime.end.p0(ptr %ben) #5, !dbg !73
  call void @llvm.lifetime.end.p0(ptr %ann) #5, !dbg !73
  ret void, !dbg !73
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #2

; Function Attrs: nounwind allocsize(0,1)
declare noalias ptr @calloc(i64 noundef, i64 noundef) #3

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #2

; Function Attrs: noinline nounwind optnone uwtable
define dso_local i32 @main() #0 !dbg !74 {
entry:
  %retval = alloca i32, align 4
  store i32 0, ptr %retval, align 4
  call void @meet(), !dbg !77
  call void @GC_gcollect(), !dbg !78
  ret i32 0, !dbg !79
}

declare void @GC_gcollect() #4

attributes #0 = { noinline nounwind optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #2 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #3 = { nounwind allocsize(0,1) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { nounwind }
attributes #6 = { nounwind allocsize(0,1) }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7, !8}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "cycle.c", directory: ".", checksumkind: CSK_MD5, checksum: "d904b8f29de0083a607ceb1ba10a1831")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = !{i32 7, !"frame-pointer", i32 2}
!9 = distinct !DISubprogram(name: "retain", scope: !1, file: !1, line: 7, type: !10, scopeLine: 7, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !18)
!10 = !DISubroutineType(types: !11)
!11 = !{!12, !12}
!12 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !13, size: 64)
!13 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "person", file: !1, line: 5, size: 128, elements: !14)
!14 = !{!15, !17}
!15 = !DIDerivedType(tag: DW_TAG_member, name: "count", scope: !13, file: !1, line: 5, baseType: !16, size: 32)
!16 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!17 = !DIDerivedType(tag: DW_TAG_member, name: "partner", scope: !13, file: !1, line: 5, baseType: !12, size: 64, offset: 64)
!18 = !{}
!19 = !DILocalVariable(name: "p", arg: 1, scope: !9, file: !1, line: 7, type: !12)
!20 = !DILocation(line: 7, column: 38, scope: !9)
!21 = !DILocation(line: 8, column: 5, scope: !9)
!22 = !DILocation(line: 8, column: 8, scope: !9)
!23 = !DILocation(line: 8, column: 13, scope: !9)
!24 = !DILocation(line: 9, column: 12, scope: !9)
!25 = !DILocation(line: 9, column: 5, scope: !9)
!26 = distinct !DISubprogram(name: "release", scope: !1, file: !1, line: 12, type: !27, scopeLine: 12, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !18)
!27 = !DISubroutineType(types: !28)
!28 = !{null, !12}
!29 = !DILocalVariable(name: "p", arg: 1, scope: !26, file: !1, line: 12, type: !12)
!30 = !DILocation(line: 12, column: 29, scope: !26)
!31 = !DILocation(line: 13, column: 9, scope: !32)
!32 = distinct !DILexicalBlock(scope: !26, file: !1, line: 13, column: 9)
!33 = !DILocation(line: 13, column: 11, scope: !32)
!34 = !DILocation(line: 13, column: 16, scope: !32)
!35 = !DILocation(line: 13, column: 19, scope: !32)
!36 = !DILocation(line: 13, column: 14, scope: !32)
!37 = !DILocation(line: 13, column: 25, scope: !32)
!38 = !DILocation(line: 14, column: 17, scope: !39)
!39 = distinct !DILexicalBlock(scope: !32, file: !1, line: 13, column: 31)
!40 = !DILocation(line: 14, column: 20, scope: !39)
!41 = !DILocation(line: 14, column: 9, scope: !39)
!42 = !DILocation(line: 15, column: 14, scope: !39)
!43 = !DILocation(line: 15, column: 9, scope: !39)
!44 = !DILocation(line: 16, column: 5, scope: !39)
!45 = !DILocation(line: 17, column: 1, scope: !26)
!46 = distinct !DISubprogram(name: "meet", scope: !1, file: !1, line: 19, type: !47, scopeLine: 19, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !18)
!47 = !DISubroutineType(types: !48)
!48 = !{null}
!49 = !DILocation(line: 20, column: 5, scope: !46)
!50 = !DILocalVariable(name: "ann", scope: !46, file: !1, line: 20, type: !12)
!51 = !DILocation(line: 20, column: 20, scope: !46)
!52 = !DILocation(line: 20, column: 33, scope: !46)
!53 = !DILocation(line: 20, column: 26, scope: !46)
!54 = !DILocation(line: 21, column: 5, scope: !46)
!55 = !DILocalVariable(name: "ben", scope: !46, file: !1, line: 21, type: !12)
!56 = !DILocation(line: 21, column: 20, scope: !46)
!57 = !DILocation(line: 21, column: 33, scope: !46)
!58 = !DILocation(line: 21, column: 26, scope: !46)
!59 = !DILocation(line: 22, column: 27, scope: !46)
!60 = !DILocation(line: 22, column: 20, scope: !46)
!61 = !DILocation(line: 22, column: 5, scope: !46)
!62 = !DILocation(line: 22, column: 10, scope: !46)
!63 = !DILocation(line: 22, column: 18, scope: !46)
!64 = !DILocation(line: 23, column: 27, scope: !46)
!65 = !DILocation(line: 23, column: 20, scope: !46)
!66 = !DILocation(line: 23, column: 5, scope: !46)
!67 = !DILocation(line: 23, column: 10, scope: !46)
!68 = !DILocation(line: 23, column: 18, scope: !46)
!69 = !DILocation(line: 24, column: 13, scope: !46)
!70 = !DILocation(line: 24, column: 5, scope: !46)
!71 = !DILocation(line: 25, column: 13, scope: !46)
!72 = !DILocation(line: 25, column: 5, scope: !46)
!73 = !DILocation(line: 26, column: 1, scope: !46)
!74 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 28, type: !75, scopeLine: 28, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !0)
!75 = !DISubroutineType(types: !76)
!76 = !{!16}
!77 = !DILocation(line: 29, column: 5, scope: !74)
!78 = !DILocation(line: 30, column: 5, scope: !74)
!79 = !DILocation(line: 31, column: 5, scope: !74)
