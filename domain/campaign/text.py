"""English for messages."""


def counted(number: int, noun: str) -> str:
    return f"{number} {noun}" if number == 1 else f"{number} {noun}s"


def listed(things: list[str], word: str = "and") -> str:
    return f" {word} ".join(filter(None, [", ".join(things[:-1]), *things[-1:]]))
