"""Works out integers, sizes and bounds, and proves ops safe or wrong. It words nothing.

`run.analyse` walks a module once for each chain of calls. The handlers in `ops` turn values into
`terms`, extend the current `paths.Path` at each loop and guard, and put what each op needs to the
`solver`. The results are `facts`.
"""
