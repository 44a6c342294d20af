; An optimiser computes with undefined values where it knows that they cannot matter.
@no = global i1 false
@big = global i32 2147483647

declare double @llvm.sin.f64(double)

define i1 @either_order(i32 %unset, i1 %no) noinline {
  %small = icmp slt i32 %unset, 10
  %both = and i1 %small, %no
  br i1 %both, label %then, label %else
then:
  ret i1 true
else:
  ret i1 false
}

define i32 @main() {
  %local = alloca i32
  %unset = load volatile i32, ptr %local
  %no = load volatile i1, ptr @no
  call i1 @either_order(i32 %unset, i1 %no)

  %frozen = freeze i32 %unset
  %zero = icmp eq i32 %frozen, 0
  br i1 %zero, label %speculate, label %speculate_too
speculate_too:
  store i1 false, ptr @no
  br label %speculate
speculate:
  %big = load i32, ptr @big
  %sum = add nsw i32 %big, 1
  store i32 %sum, ptr %local
  %number = sitofp i32 %unset to double
  %sine = call double @llvm.sin.f64(double %number)
  %whole = fptosi double %sine to i32
  %worse = xor i32 %whole, %sum
  %chosen = select i1 %no, i32 %worse, i32 0
  %low = and i32 %unset, 3
  %over = icmp ugt i32 %low, 3
  %status = select i1 %over, i32 1, i32 %chosen
  ret i32 %status
}
