; An optimiser leaves only an offset and a !tbaa of stdout->_IO_write_base. A struct of another layout is left alone.
@stdout = external global ptr
@own = global [16 x i8] zeroinitializer

define i32 @main() {
  %file = load ptr, ptr @stdout
  %flags = load i32, ptr %file, !tbaa !{!0, !1, i64 0}
  %harmless = load ptr, ptr getelementptr (i8, ptr @own, i64 8), !tbaa !{!3, !2, i64 32}
  %field = getelementptr i8, ptr %file, i64 32
  %base = load ptr, ptr %field, !tbaa !{!0, !2, i64 32} ; error: reaches into glibc's FILE
  ret i32 0
}

!0 = !{!"_IO_FILE", !1, i64 0, !2, i64 8, !2, i64 16, !2, i64 24, !2, i64 32, !2, i64 40, !2, i64 48, !2, i64 56, !2, i64 64, !2, i64 72, !2, i64 80, !2, i64 88, !2, i64 96, !2, i64 104, !1, i64 112, !1, i64 116}
!1 = !{!"int", !4, i64 0}
!2 = !{!"any pointer", !4, i64 0}
!3 = !{!"_IO_FILE", !1, i64 0, !2, i64 8, !2, i64 16, !2, i64 24, !2, i64 32}
!4 = !{!"Simple C/C++ TBAA"}
