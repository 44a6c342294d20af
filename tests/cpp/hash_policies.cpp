// The hashes and the bucket counts that decide the order of an unordered container.
// only: libstdc++
#include <cmath>
#include <cstdio>
#include <string>
#include <tr1/unordered_set>
#include <unordered_set>

static void growth(float load) {
    std::unordered_set<int> set;
    set.max_load_factor(load);
    printf("load %g:", load);
    for (size_t buckets = 0; set.size() < 200; set.insert(set.size() * 37))
        if (set.bucket_count() != buckets) printf(" %zu@%zu", buckets = set.bucket_count(), set.size());
    set.reserve(1000);
    printf(", reserved %zu", set.bucket_count());
    set.rehash(0);
    printf(", shrunk %zu, first %d\n", set.bucket_count(), *set.begin());
}

int main() {
    std::__detail::_Prime_rehash_policy policy;
    for (size_t count = 0; count < 4000000000; printf("%zu ", count)) count = policy._M_next_bkt(count + 1);
    printf("\n");
    for (float load : {1.0f, 0.3f, 2.5f, 20.0f}) growth(load);

    for (std::string text; text.size() < 18; text += char(text.size() * 29))
        printf("%zx %zx\n", std::hash<std::string>()(text), std::_Fnv_hash_bytes(text.data(), text.size(), 7));
    for (long double x : {0.0L, -0.0L, 1.0L, -1.0L, 0.1L, -1e-100L, 1e4000L, 1e-4940L})
        printf("%Lg %zx\n", x, std::hash<long double>()(x));
    printf("%zx %zx\n", std::hash<double>()(M_PI), std::hash<std::wstring>()(L"wide"));

    std::tr1::unordered_set<std::string> old;
    for (int i = 0; i < 30; i++) old.insert(std::to_string(i));
    for (const std::string &each : old) printf("%s ", each.c_str());
    printf("%zx\n", std::tr1::hash<std::wstring>()(L"wide"));
}
