"""Whether two programs compute the same, as far as running them can tell.

`search`, `probes`, `corners` and `cases` find inputs on which the first program is defined.
`observations`, `arithmetic` and `rounding` compare what two runs show. `functions` and `modules`
give verdicts, and `report` words them. `bisection` does it for the `states` of a pass log.
`verdicts` has the results' types, and is free of NumPy.
"""
