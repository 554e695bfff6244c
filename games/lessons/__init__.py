"""A class plays together: its code, who has come in, the deals, and the teacher's board."""
