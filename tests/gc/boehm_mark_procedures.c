unsigned GC_new_proc(void *);

int main(void) {
    return GC_new_proc(0); // error: a part of Boehm's collector that irrun does not have
}
