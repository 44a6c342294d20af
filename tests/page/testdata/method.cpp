struct Counter {
    int count;
    void add() {
        count++;
    }
};
int main() {
    Counter counter{};
    counter.add();
}
