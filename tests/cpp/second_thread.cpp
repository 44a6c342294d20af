// A std::thread is refused as pthread_create is.
#include <thread>

int main() {
    std::thread worker([] {}); // error: starts a second thread
    worker.join();
}
