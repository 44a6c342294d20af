// A constant offset, seen through an inlined call, lies past a struct that would fit in a register.
struct pair { int first, second; };

static int third(int *fields) {
#ifdef FIXED
    return fields[1];
#else
    return fields[2]; // fault: out-of-bounds
#endif
}

int main(void) {
    struct pair pair = {0, 0};
    return third(&pair.first);
}
