// An object is deleted through its second base, which lies inside it and has no virtual destructor.
struct Named {
    const char *name = "";
    virtual ~Named() {}
};
struct Counted {
    long count = 0;
#ifdef FIXED
    virtual ~Counted() {}
#endif
};
struct Item : Named, Counted {};

int main() {
    Counted *counted = new Item;
    delete counted; // fault: mismatched-free
}
