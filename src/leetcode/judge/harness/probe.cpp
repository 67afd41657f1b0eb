// Shows whether some flags give a program that runs on this machine.
extern "C" const char* __asan_default_options() { return "detect_leaks=0"; }

int main() {}
