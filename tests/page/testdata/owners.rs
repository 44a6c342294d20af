#![allow(unused)]
use std::rc::Rc;

struct Node { value: i32, next: Option<Box<Node>> }

fn main() {
    let mut numbers = vec![1, 2, 3];
    numbers.pop();
    let text = String::from("hello") + " world";
    let maybe = Some(3);
    let list = Box::new(Node { value: 1, next: None });
    let shared = Rc::new(5);
    let again = Rc::clone(&shared);
    drop(again);
    println!("{}", text);
}
