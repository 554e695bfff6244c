"""The rules of a table, as pure functions from one `Table` to the next. No database and no waiting."""
