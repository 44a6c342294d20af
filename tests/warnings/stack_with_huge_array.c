// A local array of 10 MB does not fit a native stack.
int main(void) {
#ifdef FIXED
    static
#endif
    char sieve[10000000] = {0}; // warning: large-stack
    return sieve[99];
}
