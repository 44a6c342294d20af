declare ptr @_ZNSt6chrono12current_zoneEv()

define i32 @main() {
  call ptr @_ZNSt6chrono12current_zoneEv() ; error: a part of libstdc++ that irrun does not have
  ret i32 0
}
