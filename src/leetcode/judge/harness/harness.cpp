// Includes solution.cpp as LeetCode would, and gives it one board for each line of input.

// With these, an index past the end of a vector is a crash with a message.
#define _GLIBCXX_ASSERTIONS 1
#define _LIBCPP_HARDENING_MODE _LIBCPP_HARDENING_MODE_FAST

#if __has_include(<bits/stdc++.h>)
#include <bits/stdc++.h>
#else
#include <algorithm>
#include <array>
#include <bitset>
#include <bit>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <fstream>
#include <functional>
#include <iomanip>
#include <iostream>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <queue>
#include <random>
#include <ranges>
#include <set>
#include <span>
#include <sstream>
#include <stack>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>
#endif
#include <cassert>
using namespace std;

#include "harness.h"

// These come first, out of reach of the solution's macros.
namespace harness {
using Board = vector<vector<int>>;

void say(const string& text) {
    cout.flush();
    printf("\n@life-sparse %s\n", text.c_str());
    fflush(stdout);
}

// This goes round `cin`, whose buffer a solution's `sync_with_stdio(false)` would replace.
bool read(Board& board) {
    string line;
    for (int symbol; (symbol = getchar()) != '\n'; line += char(symbol)) {
        if (symbol == EOF) return false;
    }
    board.clear();
    for (char symbol : line.substr(1)) {
        if (symbol == '[') board.emplace_back();
        if (symbol == '0' || symbol == '1') board.back().push_back(symbol - '0');
    }
    return true;
}

void write(const Board& board) {
    string rows;
    for (const auto& row : board) {
        string values;
        for (int value : row) values += (values.empty() ? "" : ",") + to_string(value);
        rows += (rows.empty() ? "[" : ",[") + values + "]";
    }
    say("[" + rows + "]");
}

void call(Board& board);
}  // namespace harness

int main() {
    harness::say("ready");
    for (harness::Board board; harness::read(board); harness::write(board)) harness::call(board);
}

#include "solution.cpp"

void harness::call(harness::Board& board) { SOLUTION(board); }
