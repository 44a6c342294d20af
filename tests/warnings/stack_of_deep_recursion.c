// Each call takes 48 bytes natively, so 200,000 of them do not fit, and 150,000 do.
#ifdef FIXED
#define DEPTH 150000
#else
#define DEPTH 200000
#endif

long sum(int n) {
    if (n == 0) return 0;
    long square = (long)n * n;
    long rest = sum(n - 1); // warning: large-stack
    return square + rest;
}

int main(void) { return sum(DEPTH) == 0; }
