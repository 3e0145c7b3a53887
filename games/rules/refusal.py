class Refusal(Exception):
    """An action that is not allowed: a stable `code` for programs, and a sentence for people."""

    def __init__(self, code: str, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
