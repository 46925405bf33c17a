"""The Lark grammar's tables, and the small re-entrant driver that runs them."""
