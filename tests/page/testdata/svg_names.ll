; Names that are markup, that XML forbids, and that are too long for their boxes.
define i32 @main() {
  %"</text><script>" = alloca i32
  %"&amp;]]>\01" = alloca i32
  %a_name_that_is_much_too_long_to_be_shown_whole_in_any_box_of_the_diagram = alloca i32
  ret i32 0
}
