; Members that straddle words keep their values through insertion, memory and atomics.
%odd = type <{ i8, i65, [2 x <3 x i4>] }>

define i32 @main() {
  %wide = insertvalue %odd zeroinitializer, i65 -2, 1
  %whole = insertvalue %odd %wide, <3 x i4> <i4 1, i4 2, i4 3>, 2, 1
  %place = alloca %odd
  store %odd %whole, ptr %place
  %copy = load %odd, ptr %place
  %number = extractvalue %odd %copy, 1
  %number.word = trunc i65 %number to i64
  call void @show(i64 %number.word)
  %lanes = extractvalue %odd %copy, 2, 1
  %lanes.bits = bitcast <3 x i4> %lanes to i12
  %lanes.bits.word = zext i12 %lanes.bits to i64
  call void @show(i64 %lanes.bits.word)
  %before = atomicrmw udec_wrap ptr %place, i8 7 seq_cst
  %before.word = zext i8 %before to i64
  call void @show(i64 %before.word)
  %pair = cmpxchg ptr %place, i8 7, i8 9 seq_cst seq_cst
  %swapped = extractvalue { i8, i1 } %pair, 1
  %swapped.word = zext i1 %swapped to i64
  call void @show(i64 %swapped.word)
  %after = load i8, ptr %place
  %after.word = zext i8 %after to i64
  call void @show(i64 %after.word)
  ret i32 0
}

@format = private constant [5 x i8] c"%lx\0A\00"
declare i32 @printf(ptr, ...)

define void @show(i64 %value) {
  call i32 (ptr, ...) @printf(ptr @format, i64 %value)
  ret void
}
