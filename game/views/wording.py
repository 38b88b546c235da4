"""Long texts, and numbers of any size, as the Tree Lab writes them."""


def shortened(text: str, most: int) -> str:
    """The middle goes, since the end may be a question's threshold or a rule's answer."""
    if len(text) <= most:
        return text
    end = most // 2
    return f"{text[: most - end - 1].rstrip()}…{text[-end:].lstrip()}"


def amount_text(amount: float) -> str:
    """A cost or a saving of any size, briefly."""
    return f"{amount:,.0f}" if 1e3 <= amount < 1e15 else f"{amount:.4g}"


def error_text(error: float) -> str:
    """An RMSE or a squared error of any size, in a form that Check my working marks right."""
    if error == int(error) and error < 1e15:
        return f"{error:.0f}"
    if 10 <= error < 1e15:
        return f"{error:.2f}"
    return f"{error:.4g}" if error < 0.01 or error >= 1e15 else f"{error:.4f}"
