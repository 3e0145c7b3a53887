from hashlib import sha256


def digest(*parts: object) -> str:
    """`H(a, b, …)` of the proofs: the hex SHA-256 of the parts as UTF-8 text, joined by colons."""
    return sha256(":".join(map(str, parts)).encode()).hexdigest()
