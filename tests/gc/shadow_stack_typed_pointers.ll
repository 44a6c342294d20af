; exit: 7
; With typed pointers and a 32-bit target: a root that is a struct lies whole in the entry, and
; a block that only the chain leads to is freed through it.
target datalayout = "e-m:e-p:32:32-f64:32:64-f80:32-n8:16:32-S128"
target triple = "i386-unknown-linux-gnu"

%pair = type { i32, i8* }
%entry = type { i8*, i8*, %pair, i8* }
@llvm_gc_root_chain = external global %entry*
@shape = constant i8 0

declare void @llvm.gcroot(i8**, i8*)
declare i8* @malloc(i32)
declare void @free(i8*)

define void @collect() {
  %head = load %entry*, %entry** @llvm_gc_root_chain
  %count = getelementptr %entry, %entry* %head, i32 0, i32 2, i32 0
  store i32 7, i32* %count
  %slot = getelementptr %entry, %entry* %head, i32 0, i32 3
  %block = load i8*, i8** %slot
  call void @free(i8* %block)
  ret void
}

define i32 @main() gc "shadow-stack" {
  %plain = alloca i8*
  %fat = alloca %pair
  store %pair zeroinitializer, %pair* %fat
  %cast = bitcast %pair* %fat to i8**
  call void @llvm.gcroot(i8** %cast, i8* @shape)
  call void @llvm.gcroot(i8** %plain, i8* null)
  %count = getelementptr %pair, %pair* %fat, i32 0, i32 0
  %block = call i8* @malloc(i32 8)
  store i8* %block, i8** %plain
  call void @collect()
  %status = load i32, i32* %count
  ret i32 %status
}
