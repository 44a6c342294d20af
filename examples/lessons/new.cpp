struct Point {
    int x, y;
};

Point *make_point() {
    Point local{1, 2};
    Point *made = new Point{3, 4};
    return made;
}

int main() {
    Point *kept = make_point();
    kept->x = 30;
    delete kept;
    kept = nullptr;
    return 0;
}
