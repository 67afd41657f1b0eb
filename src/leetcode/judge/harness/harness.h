// What the harnesses of C and C++ share: short reports from AddressSanitizer, if it is there.
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer) && !defined(__SANITIZE_ADDRESS__)
#define __SANITIZE_ADDRESS__ 1
#endif
#endif

#if defined(__SANITIZE_ADDRESS__)
#include <sanitizer/asan_interface.h>

static void harness_trace(int signal_number) {
    (void)signal_number;
    __sanitizer_print_stack_trace();
    _Exit(1);
}

// A failed assertion aborts inside the standard library, and only a trace shows who called it.
__attribute__((constructor)) static void harness_trace_aborts(void) {
    signal(SIGABRT, harness_trace);
}

// The sanitizer's own report ends in pages of shadow bytes.
void __asan_on_error(void) {
    fprintf(stderr, "AddressSanitizer: %s\n", __asan_get_report_description());
    harness_trace(0);
}

const char* __asan_default_options(void) { return "detect_leaks=0"; }
#endif
