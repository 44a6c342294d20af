// The status is set only on failure.
int main(int argc, char **argv) {
#ifdef FIXED
    int status = 0;
#else
    int status; // origin: here
#endif
    if (argc > 1)
        status = 2;
    return status; // fault: uninitialized
}
