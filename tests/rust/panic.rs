// A panic prints its message and ends the program as it does after a plain rustc build.
// exit: 101
fn main() {
    let numbers = vec![1, 2, 3];
    println!("before");
    println!("{}", numbers[std::hint::black_box(7)]);
}
