// An exception's constructor forgets a member.
struct Failure {
    int code;
    explicit Failure(int given) {
#ifdef FIXED
        code = given;
#endif
    }
};

int main() {
    try {
        throw Failure(3); // origin: here
    } catch (const Failure &failure) {
        if (failure.code != 3) // fault: uninitialized
            return 1;
    }
}
