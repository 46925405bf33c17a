"""What the elements of tensors and vectors hold: where padding goes, and how reductions start.

`functions` says what an op computes of its elements, and what is neutral in a reduction. `steps`
describes an op as a function of windows onto its inputs, and a module for each dialect has a table
of such descriptions. `padding` carries each pad's border through those steps.
"""
