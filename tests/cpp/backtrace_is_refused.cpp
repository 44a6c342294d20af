#include <unwind.h>

_Unwind_Reason_Code count(_Unwind_Context *, void *frames) {
    ++*static_cast<int *>(frames);
    return _URC_NO_REASON;
}

int main() {
    int frames = 0;
    _Unwind_Backtrace(count, &frames); // error: cannot walk the stack
    return frames;
}
