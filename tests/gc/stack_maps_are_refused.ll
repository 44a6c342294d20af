; A collector that found no frame table would take it that there are no roots.
@camlProgram__frametable = extern_weak global i64

declare void @llvm.gcroot(ptr, ptr)

define i32 @main() gc "ocaml" {
  %r = alloca ptr
  call void @llvm.gcroot(ptr %r, ptr null) ; error: is a stack map
  %has = icmp ne ptr @camlProgram__frametable, null
  %status = zext i1 %has to i32
  ret i32 %status
}
