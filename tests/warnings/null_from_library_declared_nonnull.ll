; getenv is declared to return nonnull, and the result is compared with null.
@name = constant [14 x i8] c"NO_SUCH_THING\00"
declare nonnull ptr @getenv(ptr)

define i32 @main() {
  %p = call ptr @getenv(ptr @name) ; warning: broken-promise
  %isNull = icmp eq ptr %p, null
  ret i32 0
}
