; ModuleID = 'new.cpp'
source_filename = "new.cpp"
target datalayout = "e-m:e-p270:32:32-p271:32:32-p272:64:64-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"

%struct.Point = type { i32, i32 }

@__const._Z10make_pointv.local = private unnamed_addr constant %struct.Point { i32 1, i32 2 }, align 4

; Function Attrs: mustprogress noinline optnone uwtable
define dso_local noundef ptr @_Z10make_pointv() #0 !dbg !9 {
entry:
  %local = alloca %struct.Point, align 4
  %made = alloca ptr, align 8
  call void @llvm.lifetime.start.p0(ptr %local) #6, !dbg !19
    #dbg_declare(ptr %local, !20, !DIExpression(), !21)
  call void @llvm.memcpy.p0.p0.i64(ptr align 4 %local, ptr align 4 @__const._Z10make_pointv.local, i64 8, i1 false), !dbg !21
  call void @llvm.lifetime.start.p0(ptr %made) #6, !dbg !22
    #dbg_declare(ptr %made, !23, !DIExpression(), !24)
  %call = call noalias noundef nonnull ptr @_Znwm(i64 noundef 8) #7, !dbg !25, !heapallocsite !13
  %x = getelementptr inbounds nuw %struct.Point, ptr %call, i32 0, i32 0, !dbg !26
  store i32 3, ptr %x, align 8, !dbg !26
  %y = getelementptr inbounds nuw %struct.Point, ptr %call, i32 0, i32 1, !dbg !26
  store i32 4, ptr %y, align 4, !dbg !26
  store ptr %call, ptr %made, align 8, !dbg !24
  %0 = load ptr, ptr %made, align 8, !dbg !27
  call void @llvm.lifetime.end.p0(ptr %made) #6, !dbg !28
  call void @llvm.lifetime.end.p0(ptr %local) #6, !dbg !28
  ret ptr %0, !dbg !29
}

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.start.p0(ptr captures(none)) #1

; Function Attrs: nocallback nofree nounwind willreturn memory(argmem: readwrite)
declare void @llvm.memcpy.p0.p0.i64(ptr noalias writeonly captures(none), ptr noalias readonly captures(none), i64, i1 immarg) #2

; Function Attrs: nobuiltin allocsize(0)
declare noundef nonnull ptr @_Znwm(i64 noundef) #3

; Function Attrs: nocallback nofree nosync nounwind willreturn memory(argmem: readwrite)
declare void @llvm.lifetime.end.p0(ptr captures(none)) #1

; Function Attrs: mustprogress noinline norecurse optnone uwtable
define dso_local noundef i32 @main() #4 !dbg !30 {
entry:
  %retval = alloca i32, align 4
  %kept = alloca ptr, align 8
  store i32 0, ptr %retval, align 4
  call void @llvm.lifetime.start.p0(ptr %kept) #6, !dbg !33
    #dbg_declare(ptr %kept, !34, !DIExpression(), !35)
  %call = call noundef ptr @_Z10make_pointv(), !dbg !36
  store ptr %call, ptr %kept, align 8, !dbg !35
  %0 = load ptr, ptr %kept, align 8, !dbg !37
  %x = getelementptr inbounds nuw %struct.Point, ptr %0, i32 0, i32 0, !dbg !38
  store i32 30, ptr %x, align 4, !dbg !39
  %1 = load ptr, ptr %kept, align 8, !dbg !40
  %isnull = icmp eq ptr %1, null, !dbg !41
  br i1 %isnull, label %delete.end, label %delete.notnull, !dbg !41

delete.notnull:                                   ; preds = %entry
  call void @_ZdlPvm(ptr noundef %1, i64 noundef 8) #8, !dbg !41
  br label %delete.end, !dbg !41

delete.end:                                       ; preds = %delete.notnull, %entry
  store ptr null, ptr %kept, align 8, !dbg !42
  call void @llvm.lifetime.end.p0(ptr %kept) #6, !dbg !43
  ret i32 0, !dbg !44
}

; Function Attrs: nobuiltin nounwind
declare void @_ZdlPvm(ptr noundef, i64 noundef) #5

attributes #0 = { mustprogress noinline optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #1 = { nocallback nofree nosync nounwind willreturn memory(argmem: readwrite) }
attributes #2 = { nocallback nofree nounwind willreturn memory(argmem: readwrite) }
attributes #3 = { nobuiltin allocsize(0) "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #4 = { mustprogress noinline norecurse optnone uwtable "frame-pointer"="all" "min-legal-vector-width"="0" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #5 = { nobuiltin nounwind "frame-pointer"="all" "no-trapping-math"="true" "stack-protector-buffer-size"="8" "target-cpu"="x86-64" "target-features"="+cmov,+cx8,+fxsr,+mmx,+sse,+sse2,+x87" "tune-cpu"="generic" }
attributes #6 = { nounwind }
attributes #7 = { builtin allocsize(0) }
attributes #8 = { builtin nounwind }

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2, !3, !4, !5, !6, !7, !8}

!0 = distinct !DICompileUnit(language: DW_LANG_C_plus_plus_14, file: !1, isOptimized: false, runtimeVersion: 0, emissionKind: FullDebug, splitDebugInlining: false, nameTableKind: None)
!1 = !DIFile(filename: "new.cpp", directory: ".", checksumkind: CSK_MD5, checksum: "e901178668f0431c3c5819a55b866340")
!2 = !{i32 7, !"Dwarf Version", i32 5}
!3 = !{i32 2, !"Debug Info Version", i32 3}
!4 = !{i32 1, !"wchar_size", i32 4}
!5 = !{i32 8, !"PIC Level", i32 2}
!6 = !{i32 7, !"PIE Level", i32 2}
!7 = !{i32 7, !"uwtable", i32 2}
!8 = !{i32 7, !"frame-pointer", i32 2}
!9 = distinct !DISubprogram(name: "make_point", linkageName: "_Z10make_pointv", scope: !1, file: !1, line: 5, type: !10, scopeLine: 5, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !18)
!10 = !DISubroutineType(types: !11)
!11 = !{!12}
!12 = !DIDerivedType(tag: DW_TAG_pointer_type, baseType: !13, size: 64)
!13 = distinct !DICompositeType(tag: DW_TAG_structure_type, name: "Point", file: !1, line: 1, size: 64, flags: DIFlagTypePassByValue, elements: !14, identifier: "_ZTS5Point")
!14 = !{!15, !17}
!15 = !DIDerivedType(tag: DW_TAG_member, name: "x", scope: !13, file: !1, line: 2, baseType: !16, size: 32)
!16 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!17 = !DIDerivedType(tag: DW_TAG_member, name: "y", scope: !13, file: !1, line: 2, baseType: !16, size: 32, offset: 32)
!18 = !{}
!19 = !DILocation(line: 6, column: 5, scope: !9)
!20 = !DILocalVariable(name: "local", scope: !9, file: !1, line: 6, type: !13)
!21 = !DILocation(line: 6, column: 11, scope: !9)
!22 = !DILocation(line: 7, column: 5, scope: !9)
!23 = !DILocalVariable(name: "made", scope: !9, file: !1, line: 7, type: !12)
!24 = !DILocation(line: 7, column: 12, scope: !9)
!25 = !DILocation(line: 7, column: 19, scope: !9)
!26 = !DILocation(line: 7, column: 28, scope: !9)
!27 = !DILocation(line: 8, column: 12, scope: !9)
!28 = !DILocation(line: 9, column: 1, scope: !9)
!29 = !DILocation(line: 8, column: 5, scope: !9)
!30 = distinct !DISubprogram(name: "main", scope: !1, file: !1, line: 11, type: !31, scopeLine: 11, flags: DIFlagPrototyped, spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !18)
!31 = !DISubroutineType(types: !32)
!32 = !{!16}
!33 = !DILocation(line: 12, column: 5, scope: !30)
!34 = !DILocalVariable(name: "kept", scope: !30, file: !1, line: 12, type: !12)
!35 = !DILocation(line: 12, column: 12, scope: !30)
!36 = !DILocation(line: 12, column: 19, scope: !30)
!37 = !DILocation(line: 13, column: 5, scope: !30)
!38 = !DILocation(line: 13, column: 11, scope: !30)
!39 = !DILocation(line: 13, column: 13, scope: !30)
!40 = !DILocation(line: 14, column: 12, scope: !30)
!41 = !DILocation(line: 14, column: 5, scope: !30)
!42 = !DILocation(line: 15, column: 10, scope: !30)
!43 = !DILocation(line: 17, column: 1, scope: !30)
!44 = !DILocation(line: 16, column: 5, scope: !30)
