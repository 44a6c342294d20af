__attribute__((used, section("table"))) static const int one = 1, two = 2;
extern const int __start_table[], __stop_table[];

int main(void) {
    int sum = 0;
#ifdef FIXED
    for (const int *entry = __start_table; entry < __stop_table; entry++)
#else
    for (const int *entry = __start_table; entry <= __stop_table; entry++)
#endif
        sum += *entry; // fault: out-of-bounds
    return sum - 3;
}
