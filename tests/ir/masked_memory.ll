; Masked accesses touch only the active lanes, so the rest may lie outside the object.
@bytes = global [3 x i8] c"\01\02\03"

define i32 @main() {
  %loaded = call <4 x i8> @llvm.masked.load.v4i8.p0(ptr @bytes, <4 x i1> <i1 0, i1 1, i1 1, i1 0>, <4 x i8> splat (i8 9))
  %loaded.bits = bitcast <4 x i8> %loaded to i32
  %loaded.bits.word = zext i32 %loaded.bits to i64
  call void @show(i64 %loaded.bits.word)
  %expanded = call <4 x i8> @llvm.masked.expandload.v4i8(ptr @bytes, <4 x i1> <i1 0, i1 1, i1 1, i1 0>, <4 x i8> zeroinitializer)
  %expanded.bits = bitcast <4 x i8> %expanded to i32
  %expanded.bits.word = zext i32 %expanded.bits to i64
  call void @show(i64 %expanded.bits.word)
  %places = getelementptr i8, ptr @bytes, <4 x i32> <i32 99, i32 2, i32 0, i32 -99>
  %gathered = call <4 x i8> @llvm.masked.gather.v4i8.v4p0(<4 x ptr> %places, <4 x i1> <i1 0, i1 1, i1 1, i1 0>, <4 x i8> zeroinitializer)
  %gathered.bits = bitcast <4 x i8> %gathered to i32
  %gathered.bits.word = zext i32 %gathered.bits to i64
  call void @show(i64 %gathered.bits.word)
  call void @llvm.masked.scatter.v4i8.v4p0(<4 x i8> <i8 5, i8 6, i8 7, i8 8>, <4 x ptr> %places, <4 x i1> <i1 0, i1 1, i1 1, i1 0>)
  %scattered = load i24, ptr @bytes, align 1
  %scattered.word = zext i24 %scattered to i64
  call void @show(i64 %scattered.word)
  call void @llvm.masked.compressstore.v4i8(<4 x i8> <i8 5, i8 6, i8 7, i8 8>, ptr @bytes, <4 x i1> <i1 0, i1 1, i1 1, i1 0>)
  %compressed = load i24, ptr @bytes, align 1
  %compressed.word = zext i24 %compressed to i64
  call void @show(i64 %compressed.word)
  ret i32 0
}

@format = private constant [5 x i8] c"%lx\0A\00"
declare i32 @printf(ptr, ...)

define void @show(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}
