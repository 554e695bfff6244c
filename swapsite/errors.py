class CannotStart(Exception):
    """Something that the operator can put right. It is shown as one line, with no traceback."""


def first_line(error: Exception) -> str:
    return " ".join(str(error).partition("\n")[0].split())
