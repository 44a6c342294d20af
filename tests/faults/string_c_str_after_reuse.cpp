// The pointer from c_str is used after the string has grown, and another string has taken its old buffer.
#include <cstdio>
#include <string>

int main() {
    std::string story = "Once there was a lighthouse";
    const char *text = story.c_str();
    story += " whose keeper was afraid of the dark.";
    std::string sequel = "Then there came a fog bank.";
#ifdef FIXED
    text = story.c_str();
#endif
    std::puts(text); // fault: use-after-free
}
