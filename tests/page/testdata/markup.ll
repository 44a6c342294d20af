@"</script><img>global" = global i32 1

define i32 @"</script><img>function"() {
  %"</script><img>local" = alloca i32
  store i32 2, ptr @"</script><img>global"
  store i32 0, ptr %"</script><img>local"
  %result = load i32, ptr %"</script><img>local"
  ret i32 %result
}

define i32 @main() {
  %status = call i32 @"</script><img>function"()
  ret i32 %status
}
