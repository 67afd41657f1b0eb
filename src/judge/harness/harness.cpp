// Includes solution.cpp as LeetCode would, and gives it one board for each line of input.

// With these, an index past the end of a vector is a crash with a message.
#define _GLIBCXX_ASSERTIONS 1
#define _LIBCPP_HARDENING_MODE _LIBCPP_HARDENING_MODE_FAST

#include <algorithm>
#include <array>
#include <bitset>
#include <cassert>
#include <climits>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <deque>
#include <functional>
#include <iomanip>
#include <iostream>
#include <list>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <queue>
#include <set>
#include <sstream>
#include <stack>
#include <string>
#include <tuple>
#include <unordered_map>
#include <unordered_set>
#include <utility>
#include <vector>
using namespace std;

// These come first, out of reach of the solution's macros.
namespace harness {
using Board = vector<vector<int>>;

void say(const string& text) {
    fflush(stdout);
    cout << "\n@life-sparse " << text << endl;
}

bool read(Board& board) {
    string line;
    if (!getline(cin, line)) return false;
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
}  // namespace harness

#define main main_of_solution
#include "solution.cpp"
#undef main

signed main() {
    harness::say("ready");
    for (harness::Board board; harness::read(board); harness::write(board)) {
        Solution().gameOfLife(board);
    }
}
