; The second condition holds, so the first decides.
@yes = global i1 true

define i32 @main() {
  %local = alloca i32 ; origin: here
  %unset = load i32, ptr %local
  %small = icmp slt i32 %unset, 10
  %yes = load i1, ptr @yes
  %both = and i1 %small, %yes
  br i1 %both, label %then, label %else ; fault: uninitialized
then:
  ret i32 1
else:
  ret i32 0
}
