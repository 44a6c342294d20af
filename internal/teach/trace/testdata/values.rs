#![allow(unused)]
use std::cell::RefCell;
use std::collections::{HashMap, VecDeque};
use std::rc::Rc;
use std::sync::Arc;

enum Shape { Dot, Circle(f64), Rect { w: i32, h: i32 } }
struct Node { value: i32, next: Option<Box<Node>> }
trait Speak { fn speak(&self) -> i32; }
impl Speak for Node { fn speak(&self) -> i32 { self.value } }

fn main() {
    let mut numbers = vec![1, 2, 3];
    numbers.push(4);
    numbers.pop();
    let mut text = String::from("hello");
    text.push_str(" world");
    let literal: &str = "literal";
    let part = &numbers[1..3];
    let boxed = Box::new(7);
    let shared = Rc::new(RefCell::new(5));
    let again = Rc::clone(&shared);
    let weak = Rc::downgrade(&shared);
    let atomic = Arc::new(String::from("x"));
    let mut maybe = Some(3);
    maybe = maybe.filter(|n| *n > 5);
    let shapes = [Shape::Dot, Shape::Circle(1.5), Shape::Rect { w: 1, h: 2 }];
    let list = Node { value: 1, next: Some(Box::new(Node { value: 2, next: None })) };
    let tuple = (1, 'c', true);
    let speaker: Box<dyn Speak> = Box::new(Node { value: 9, next: None });
    let mut ring = VecDeque::from([1, 2]);
    ring.push_front(0);
    let name = Some(String::from("Ada"));
    let ages = HashMap::from([("Ada", 36)]);
    println!("{text} {}", part.len());
}
