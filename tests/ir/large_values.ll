; Arrays of many words are swapped by phis, and a struct crosses calls under a layout that pads it.
; exit: 42
target datalayout = "e-a:128"

define { i32 } @wrap(i32 %value) {
  %wrapped = insertvalue { i32 } poison, i32 %value, 0
  ret { i32 } %wrapped
}

define i32 @main() {
entry:
  %marked = insertvalue [1000 x i32] zeroinitializer, i32 42, 999
  br label %loop
loop:
  %a = phi [1000 x i32] [ zeroinitializer, %entry ], [ %b, %loop ]
  %b = phi [1000 x i32] [ %marked, %entry ], [ %a, %loop ]
  %again = phi i1 [ true, %entry ], [ false, %loop ]
  br i1 %again, label %loop, label %end
end:
  %last = extractvalue [1000 x i32] %a, 999
  %untouched = extractvalue [1000 x i32] %a, 998
  %sum = add i32 %last, %untouched
  %wrapped = call { i32 } @wrap(i32 %sum)
  %status = extractvalue { i32 } %wrapped, 0
  ret i32 %status
}
