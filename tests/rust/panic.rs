// A panic prints its message and aborts.
// exit: 134
fn main() {
    let numbers = vec![1, 2, 3];
    println!("before");
    println!("{}", numbers[std::hint::black_box(7)]);
}
