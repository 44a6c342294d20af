; Pointers of more than a word are refused wherever they arise.
target datalayout = "e-p7:160:256:256:32"

define i32 @main() {
  %local = alloca i32, addrspace(7) ; error: pointers of 160 bits
  %either = select i1 true, ptr addrspace(7) %local, ptr addrspace(7) null
  ret i32 0
}
