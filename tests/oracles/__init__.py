"""An independent check of each kind's key, in a file named after the kind. Nothing here imports Chainmark.

A file defines `agrees(key, sheet, part)`. `part` holds the kind's fields, and `sheet` only what is stated:

- `T`, a SymPy matrix whose columns sum to 1; `start`, a SymPy column; `population`; `counted`, if `start` is in numbers
- `states` and `by_rows`; `task`, the text of the prompt; `options`, the text of each lettered option

It may list `CHAINS` and `OPTIONS`, as a bank would write them. The kind is set alone with each pair.
"""
