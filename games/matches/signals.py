from django.dispatch import Signal

# The one hook for a match's end. It is sent with `table`, in the transaction that counts the result, so what
# a receiver writes is stored exactly once. If a receiver fails, that match is tried again later.
match_ended = Signal()
