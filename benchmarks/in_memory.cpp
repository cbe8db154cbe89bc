// Baselines called through ctypes, on the very arrays that twoends gets. Rows have n >= 2.
#include <algorithm>
#include <vector>

#include "fusion.hpp"

extern "C" void openings(const int64_t *cards, int64_t n, int64_t *left_and_right) {
    Fusion fusion(n);
    const int64_t sum = fusion.push(n - 2, [next = cards + 1]() mutable { return *next++; });
    fusion.openings(cards[0], sum, cards[n - 1], left_and_right);
}

// Fill the whole table, row by row from the bottom, and return TV[1, n].
extern "C" int64_t table(const int64_t *cards, int64_t n) {
    const std::unique_ptr<int64_t[]> tv(new int64_t[n * n]);
    for (int64_t i = n - 1; i >= 0; --i) {
        int64_t *row = &tv[i * n], sum = cards[i], previous = row[i] = cards[i];
        for (int64_t j = i + 1; j < n; ++j) {
            sum += cards[j];
            row[j] = previous = sum - std::min(row[n + j], previous);
        }
    }
    return tv[n - 1];
}

// The quadratic method for a ring: the margins of all its arcs, length by length.
extern "C" int64_t ring(const int64_t *cards, int64_t n) {
    std::vector<int64_t> twice(2 * n), margins(n + 1);
    for (int64_t k = 0; k < 2 * n; ++k) twice[k] = cards[k % n];
    for (int64_t length = 1; length <= n; ++length) {
        for (int64_t k = 0; k < n; ++k)
            margins[k] = std::max(twice[k] - margins[k + 1], twice[k + length - 1] - margins[k]);
        margins[n] = margins[0];
    }
    return *std::max_element(margins.begin(), margins.end());
}
