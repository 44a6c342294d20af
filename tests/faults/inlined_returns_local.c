// A function small enough to be inlined returns the address of its local.
static int *identity(int *p) { return p; }

static int *counter(int start) {
#ifdef FIXED
    static
#endif
    int count;
    count = start;
    return identity(&count);
}

int main(void) {
    return *counter(0); // fault: use-after-return
}
