"""The shortcuts that make growing quick. They choose exactly as `splits` does.

Python is slow at loops, and quick at long integers and strings of bytes. So rows are kept in those:

- A *mask* is a set of rows as one integer, a bit a row. `&` intersects; `bit_count` counts.
- A *frame* numbers some rows from 0, so that a small node's masks are short.
- *Lanes* are many small numbers side by side in one integer. One `+` adds them all.
- A *searcher* finds the best question on some of the columns, and makes an *offer*.

| Columns                                    | Searcher                                     |
|--------------------------------------------|----------------------------------------------|
| few values                                 | `listed`: a mask for every question          |
| many numbers, in a large frame             | `bounded`: branch and bound                  |
| many numbers, in a small frame             | `strips`: every threshold at once, in lanes  |
| many categories                            | `tallied`: counts kept up to date            |
| any, when there are over a hundred classes | `sorted_rows`: sort and scan                 |

With the default settings, `endings` hands whole subtrees to a tight loop:

| Classes | Columns                              | Loop                                          |
|---------|--------------------------------------|-----------------------------------------------|
| two     | few values                           | `sprigs`: masks, or the `sieve` if it pays    |
| two     | some of many numbers; up to 255 rows | `twigs`: a byte for each row, and the `sieve` |
| many    | few values                           | `boughs`: every question at once, in lanes    |

Start at `grower`, which runs them. `searchers` hands out the columns, and `scores` is the ground
that they share.
"""
