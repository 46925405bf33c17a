"""What the rewrites share: the pass over a module, emitting ops, and facts about pads."""
