// Each global is followed by the spelling and size of its type on x86-64.

struct first { long a; };
struct second { int b; };
struct shared { int c; };
class derived : first, second, virtual shared { static int count; int own; void method(); };

derived object;            // class derived = 32
second single;             // struct second = 4
const second &by = single; // const struct second & = 8
int second::*field;        // int second::* = 8
