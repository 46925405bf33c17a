"""`padopt reduce`, and the extraction of ops.

The IR says what may go, and the change is made in the text. So the rest stays as its author wrote
it, and ops whose syntax is unknown can stay.
"""
