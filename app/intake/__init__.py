"""Gets answers in, and makes every decision about whose answers count.

`gathering` reads files into submissions, and `receiving` adds them to the record. `ledger` draws all conclusions
afresh from that record and from the teacher's settlements, which `settling` makes and undoes.
"""
