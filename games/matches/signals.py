from django.dispatch import Signal

# The one hook for a match's end, sent with `table` in the transaction that counts its result.
# What a receiver writes is stored exactly once. Anything else belongs in `on_commit`, as it may be retried.
match_ended = Signal()

# Sent with `player`, who is about to open a table. A receiver may raise a Refusal.
opening_table = Signal()
