// Each global is followed by the spelling and size of its type on x86-64.

struct node { int value; struct node *next; unsigned low : 3, high : 5; char tail[]; };
typedef unsigned long word;
enum colour { red = -1, green = 7 };

int plain;                            // int = 4
int row[10];                          // int[10] = 40
short grid[2][3];                     // short[2][3] = 12
const char *text;                     // const char * = 8
char *const fixed = 0;                // char *const = 8
char *const *volatile both;           // char *const *volatile = 8
const volatile int port = 0;          // const volatile int = 4
const int primes[2] = {2, 3};         // const int[2] = 8
int *pointers[4];                     // int *[4] = 32
int (*rows)[3];                       // int (*)[3] = 8
void *restrict anything;              // void *restrict = 8
int (*callback)(int);                 // int (*)(int) = 8
void (*const table[2])(void) = {0};   // void (*const[2])(void) = 16
int (*(*maker)(char *, ...))(double); // int (*(*)(char *, ...))(double) = 8
struct node head;                     // struct node = 24
struct node *list;                    // struct node * = 8
struct hidden *handle;                // struct hidden * = 8
union { int i; double d; } either;    // union {...} = 8
enum colour colour;                   // enum colour = 4
const word limit = 1;                 // const word = 8
_Atomic int counter;                  // _Atomic int = 4
