"""What the elements of tensors and vectors hold: where padding goes, and how reductions start.

`functions` computes with elements that may be unknown. `dependences` describes a step as a function
of windows onto its inputs, and `padding` carries each pad's border through those.
"""
