// The only pointer to a local is known to the compiler, and is used after the local's block has ended.
static int peek(void) {
    int *p;
    {
#ifdef FIXED
        static
#endif
        int inner = 0;
        p = &inner;
    }
    return *p; // fault: use-after-scope
}

int main(void) { return peek(); }
