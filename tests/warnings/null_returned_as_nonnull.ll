; A search that finds nothing returns null, though its result is nonnull.
define noundef nonnull ptr @find() {
  ret ptr null ; warning: broken-promise
}

define i32 @main() {
  %p = call ptr @find()
  ret i32 0
}
