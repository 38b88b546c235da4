"""Searches that stand in for `splits.Splitter` on large tables, and find the same best questions.

They only find and score questions. The grow loop, and the rule for ties, are the ordinary ones.

Python is slow at loops, and quick at long integers and strings of bytes. So rows are kept in those:

- A *mask* is a set of rows as one integer, a bit a row. `&` intersects; `bit_count` counts.
- A *subtable* numbers some rows from 0 again, so that a small node's masks are short.
- *Lanes* are many small numbers side by side in one integer. One `+` adds them all.
- A *finder* looks for the best questions on the columns of one kind.

| Columns                            | Finder                                              |
|------------------------------------|-----------------------------------------------------|
| few values                         | `few_values`: a mask for every question             |
| the same, with many questions      | `shortlist`: all counted at once, in lanes          |
| many numbers, in a large subtable  | `branch_and_bound`: skips stretches that cannot win |
| many numbers, in a small subtable  | `presorted`: every threshold at once, in lanes      |
| many categories                    | `many_categories`: counts handed down to a child    |
| any, with over a hundred classes   | `many_classes`: sort and scan                       |
| any, with a number to predict      | `regression`: sort once, and scan                   |

`cuts` and `two_class_gini` score sorted rows, and `bounds` limits a stretch's score.
Start at `search`, which hands out the columns. `scores` is the ground that the finders share.
"""
