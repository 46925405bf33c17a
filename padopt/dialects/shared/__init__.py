"""Forms, constraints and checks that more than one dialect uses."""
