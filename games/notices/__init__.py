"""The one outbox, from which email and pop-up notices leave."""
